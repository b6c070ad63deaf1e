import type { ReactNode } from 'react';

export function ViewAsPicker(): ReactNode {
  return null;
}
