import { Alert, Button, Stack, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { intersection } from 'es-toolkit';
import { PlugZap } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { AgentRoute } from '../../../shared/api/agentLaunch.ts';
import { guardsQuery } from '../../model/people/guards.ts';
import { namesOfOperations } from '../../model/people/rightNames.ts';
import { hostKind } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { t } from './messages.ts';
import { checkRoute, keysQuery, readinessQuery } from './queries.ts';

type ReadinessProps = { login: string; connected: string | undefined; isReadKey: boolean };

/** What this login's agent can call now. It is green only after a check, and only if every command works. */
function Readiness({ login, connected, isReadKey }: ReadinessProps): ReactNode {
  const { data, error } = useQuery(readinessQuery(login));
  const guards = useQuery(guardsQuery).data;
  if (error) return <ErrorNotice error={error} />;
  if (!data) return null;
  const { held, callable, readsSql, isBlocked, lacking, closedHours, withoutCode, missesNotes } = data;
  const codes = lacking.map(({ command }) => command);
  const isWhole = held > 0 && callable.length === held;
  const isReady = isWhole || (held === 0 && readsSql);
  const asking = intersection(callable, guards?.askFirst ?? []).length;
  const sentences = [
    connected,
    held === 0 && t(readsSql ? 'onlySql' : 'noCommands'),
    isWhole && t('mayCall', { count: held }),
    held > 0 && !isWhole && t('mayCallSome', { callable: callable.length, held }),
    asking > 0 && t('asking', { count: asking }),
    isReadKey && t('readKey'),
    guards?.isPaused && t('paused'),
    isBlocked && t('isBlocked'),
    codes.length > 0 && t('lacks', { rights: namesOfOperations(codes, lacking) }),
    closedHours && t('onlyHours', { hours: closedHours }),
    withoutCode > 0 && t('withoutCode', { count: withoutCode }),
    missesNotes && t('missesNotes'),
  ];
  return (
    <Alert
      severity={isReady && !missesNotes && !guards?.isPaused ? (connected ? 'success' : 'info') : 'warning'}
      title={codes.join(', ')}
    >
      {sentences.filter(Boolean).join(' ')}
    </Alert>
  );
}

function hintOf(route: AgentRoute): { isReady: boolean; text: string } {
  if (route.kind !== 'direct' && route.url === '') return { isReady: false, text: t('needsUrl') };
  if (route.kind !== 'direct' && route.key === '') return { isReady: false, text: t('needsKey') };
  if (hostKind === 'server') return { isReady: true, text: t('checkInBrowser') };
  return { isReady: true, text: t(route.kind === 'url' ? 'checkByUrl' : 'checkStarts') };
}

export function ConnectionCheck({ route, login }: { route: AgentRoute; login: string }): ReactNode {
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: checkRoute,
    onSettled: () => invalidate(keysQuery, readinessQuery(login)),
    meta: { showsError: true },
  });
  const report = useRef<HTMLDivElement>(null);
  // Under a long configuration the report starts below the window's edge.
  useEffect(() => {
    if (data || error) report.current?.scrollIntoView({ block: 'nearest' });
  }, [data, error]);
  const keys = useQuery(keysQuery).data ?? [];
  const isReadKey =
    route.kind !== 'direct' &&
    keys.some(({ scope, hint }) => scope === 'read' && hint !== '' && route.key.endsWith(hint));
  const hint = hintOf(route);
  const connected =
    data &&
    [t('connectedAs', { login: data.login }), data.tools > 0 && t('seesTools', { count: data.tools })]
      .filter(Boolean)
      .join(' ');
  return (
    <>
      <Stack direction="row" sx={{ gap: 1.5, alignItems: 'center' }}>
        <Button
          variant="contained"
          startIcon={<PlugZap />}
          loading={isPending}
          loadingPosition="start"
          disabled={!hint.isReady}
          sx={{ flex: 'none' }}
          onClick={() => mutate(route)}
        >
          {t('check')}
        </Button>
        <Typography variant="caption" sx={{ color: 'text.secondary' }}>
          {hint.text}
        </Typography>
      </Stack>
      <Stack ref={report} sx={{ gap: 1.25, scrollMarginBottom: 16 }}>
        <ErrorNotice error={error} />
        <Readiness login={data?.login ?? login} connected={connected} isReadKey={isReadKey} />
      </Stack>
    </>
  );
}
