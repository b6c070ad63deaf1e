import type { ReactNode } from 'react';

export function CommandGrants(_props: { commandId: number }): ReactNode {
  return null;
}
