import type { ReactNode } from 'react';

export function DraftStatus(): ReactNode {
  return null;
}
