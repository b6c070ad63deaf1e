import type { ReactNode } from 'react';
import type { Changes } from '../../../../shared/writes/changes.ts';
import { describeChanges } from '../../undo/describe.ts';
import { t } from './messages.ts';

export function ChangeSummary({ changes, rehearsed }: { changes: Changes; rehearsed: boolean }): ReactNode {
  const counts = describeChanges(changes);
  if (rehearsed && !counts) return t('wouldChangeNothing');
  return (
    <>
      {t(rehearsed ? 'wouldChange' : 'didChange')} <div>{counts}</div>
    </>
  );
}
