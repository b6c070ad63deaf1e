import type { ReactNode } from 'react';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { lazyView } from '../../ui/lazyView.tsx';

const GrantList = lazyView(async () => (await import('./GrantList.tsx')).GrantList);

/** Who may call a command. */
export function CommandGrants({ commandId }: { commandId: number }): ReactNode {
  return (
    <ErrorBoundary fallback={null}>
      <GrantList commandId={commandId} />
    </ErrorBoundary>
  );
}
