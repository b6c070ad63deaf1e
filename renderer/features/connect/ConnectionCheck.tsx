import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { PlugZap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentReport, AgentRoute } from '../../../shared/api/agentLaunch.ts';
import { hostKind } from '../../platform/api.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { t } from './messages.ts';
import { checkRoute, keysQuery } from './queries.ts';

function Report({ login, tools, commands, mayRun }: AgentReport): ReactNode {
  const isIdle = !mayRun || commands === 0;
  const calls = !mayRun ? t('mayNotRun') : commands === 0 ? t('noCommands') : t('mayCall', { count: commands });
  return (
    <Alert severity={isIdle ? 'warning' : 'success'}>
      {t('connectedAs', { login })} {t('seesTools', { count: tools })} {calls}
    </Alert>
  );
}

export function ConnectionCheck({ route }: { route: AgentRoute }): ReactNode {
  const checking = useMutation({
    mutationFn: checkRoute,
    onSettled: () => invalidate(keysQuery),
    meta: { showsError: true },
  });
  const lacking = route.kind === 'server' && (route.url === '' ? t('needsUrl') : route.key === '' && t('needsKey'));
  return (
    <Stack direction="row" sx={{ minHeight: 40, gap: 1.5, alignItems: 'center' }}>
      <Button
        variant="contained"
        startIcon={<PlugZap />}
        loading={checking.isPending}
        loadingPosition="start"
        disabled={Boolean(lacking)}
        sx={{ flex: 'none' }}
        onClick={() => checking.mutate(route)}
      >
        {t('check')}
      </Button>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <ErrorNotice error={checking.error} />
        {checking.data && <Report {...checking.data} />}
        {(checking.isIdle || checking.isPending) && (
          <Typography variant="caption" sx={{ color: 'text.secondary' }}>
            {lacking || t(hostKind === 'server' ? 'checkInBrowser' : 'checkStarts')}
          </Typography>
        )}
      </Box>
    </Stack>
  );
}
