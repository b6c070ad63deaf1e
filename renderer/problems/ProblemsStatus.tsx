import type { ReactNode } from 'react';

export function ProblemsStatus(): ReactNode {
  return null;
}
