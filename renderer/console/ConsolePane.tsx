import type { ReactNode } from 'react';

export function ConsolePane(): ReactNode {
  return null;
}
