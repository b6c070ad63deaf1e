import { useQuery } from '@tanstack/react-query';
import { Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../../model/session.ts';
import { StatusItem } from '../../ui/StatusItem.tsx';
import { t } from './messages.ts';
import { storefrontQuery } from './queries.ts';
import { maySetUp, showStoreSettings } from './storeSettings.ts';

export function StorefrontStatus(): ReactNode {
  const session = useSession();
  const { problem, waiting = [] } = useQuery(storefrontQuery).data ?? {};
  if (!problem) return null;
  const tables = waiting.length > 0 ? t('waitingTables', { tables: waiting.join(', ') }) : '';
  return (
    <StatusItem
      icon={Store}
      tone="warning"
      hint={`${t(problem)} ${tables}`}
      onClick={maySetUp(session) ? showStoreSettings : undefined}
    >
      {t(problem === 'noAddress' && !tables ? 'addressNeeded' : 'stale')}
    </StatusItem>
  );
}
