import type { ReactNode } from 'react';

export function CatalogPane(): ReactNode {
  return null;
}
