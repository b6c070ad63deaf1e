import type { ReactNode } from 'react';

export function ModulePane(): ReactNode {
  return null;
}
