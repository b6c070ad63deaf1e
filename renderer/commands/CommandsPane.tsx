import type { ReactNode } from 'react';

export function CommandsPane(): ReactNode {
  return null;
}
