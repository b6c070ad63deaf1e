import type { ReactNode } from 'react';

export function BootFailure({ error }: { error: unknown }): ReactNode {
  return <main>{String(error)}</main>;
}
