import type { ReactNode } from 'react';

export function AccessScreen(): ReactNode {
  return null;
}
