import type { ReactNode } from 'react';

export function LocksStatus(): ReactNode {
  return null;
}
