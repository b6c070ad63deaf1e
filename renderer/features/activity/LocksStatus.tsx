import { useQuery } from '@tanstack/react-query';
import { Lock, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions } from '../../model/actions.ts';
import { navigate } from '../../model/navigation.ts';
import { StatusItem } from '../../ui/StatusItem.tsx';
import { useActivity } from './filters.ts';
import { t } from './lockMessages.ts';
import { locksQuery } from './queries.ts';

function showLocks(): void {
  useActivity.setState({ tab: 'locks' });
  navigate({ screen: 'activity' });
}

export function LocksStatus(): ReactNode {
  const locks = useQuery(locksQuery).data;
  useActions([{ id: 'activity.locks', label: t('show'), icon: Lock, run: showLocks }]);
  if (!locks) return null;
  const isAnyHeld = locks.length > 0;
  return (
    <StatusItem
      icon={isAnyHeld ? Lock : LockOpen}
      tone={isAnyHeld ? 'warning' : undefined}
      hint={t('show')}
      onClick={showLocks}
    >
      {isAnyHeld ? t('lockCount', { count: locks.length }) : t('noLocks')}
    </StatusItem>
  );
}
