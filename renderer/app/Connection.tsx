import { Alert, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Database, Eye, FolderLock, Server, SquareTerminal, Unplug } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { showStoreSettings } from '../features/settings/storeSettings.ts';
import { hostStateQuery } from '../model/hostState.ts';
import { isShutOut, sessionQuery, useSession } from '../model/session.ts';
import { hostKind } from '../platform/api.ts';
import { common } from '../platform/common.ts';
import { errorText } from '../platform/errorText.ts';
import { notify } from '../platform/notify.tsx';
import { flushPersisted } from '../platform/persisted.ts';
import { queryClient } from '../platform/queryClient.ts';
import { StatusItem } from '../ui/StatusItem.tsx';
import { t } from './messages.ts';

const HEALTHY_POLL_MS = 15_000;
const LOST_POLL_MS = 2000;

/** Keeps asking for the session, which also brings a change of the person's rights into the window. */
function useConnectionWatch(): Error | null {
  const { error } = useQuery({
    ...sessionQuery,
    // A refused key is not tried again and again: the server counts failures.
    refetchInterval: ({ state }) => (state.error ? !isShutOut(state.error) && LOST_POLL_MS : HEALTHY_POLL_MS),
  });
  const wasLost = useRef(false);
  useEffect(() => {
    // The next start shows the way back in, and nothing of the store stays in memory.
    if (isShutOut(error)) void flushPersisted().then(() => location.reload());
    if (wasLost.current && !error) {
      notify(t('restored'));
      void queryClient.invalidateQueries();
      void flushPersisted();
    }
    wasLost.current = error !== null;
  }, [error]);
  return error;
}

export function ConnectionStatus(): ReactNode {
  const { store, actor, isDirect } = useSession();
  const error = useConnectionWatch();
  const opened = useQuery({ ...hostStateQuery, enabled: hostKind !== 'server' }).data?.opened;
  // Every stock host calls its database by the same name.
  const sshHost = opened?.kind === 'ssh' && /@([^/]+)/.exec(opened.place)?.[1];
  if (error) {
    return (
      <StatusItem icon={Unplug} tone="error" hint={errorText(error)}>
        {t('lost')}
      </StatusItem>
    );
  }
  return (
    <>
      <StatusItem
        icon={sshHost ? SquareTerminal : isDirect ? Database : Server}
        hint={t(sshHost ? 'sshHint' : isDirect ? 'directHint' : 'serverHint', { name: actor.name })}
      >
        {[actor.login, store.database, sshHost].filter(Boolean).join(' · ')}
      </StatusItem>
      {!store.hasState && (
        <StatusItem icon={Eye} tone="warning" hint={t('browseOnlyHint')}>
          {t('browseOnly')}
        </StatusItem>
      )}
      {!store.isLiveFolder && (
        <StatusItem
          icon={FolderLock}
          tone="warning"
          hint={t('folderCopyHint')}
          onClick={isDirect ? showStoreSettings : undefined}
        >
          {t('folderCopy')}
        </StatusItem>
      )}
    </>
  );
}

export function ConnectionBanner(): ReactNode {
  const { error, refetch } = useQuery(sessionQuery);
  if (!error) return null;
  return (
    <Alert
      severity="error"
      square
      sx={{ flex: 'none', borderBottom: 1, borderColor: 'divider' }}
      action={
        <Button color="inherit" onClick={() => refetch()}>
          {common('retry')}
        </Button>
      }
    >
      {errorText(error)}
    </Alert>
  );
}
