import { Box, Button } from '@mui/material';
import { Link2Off, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Refusal } from '../../../shared/util/refusal.ts';
import { hostStateQuery, leaveStore } from '../../model/hostState.ts';
import { hostKind } from '../../platform/api.ts';
import { common } from '../../platform/common.ts';
import { errorText } from '../../platform/errorText.ts';
import { notifyError } from '../../platform/notify.tsx';
import { queryClient } from '../../platform/queryClient.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { t } from './messages.ts';

export function BootFailure({ error }: { error: unknown }): ReactNode {
  const reachedHost = queryClient.getQueryData(hostStateQuery.queryKey) !== undefined;
  const needsLink = hostKind === 'local' && !reachedHost && error instanceof Refusal && error.code === 'signed_out';
  const actions = (
    <>
      <Button variant="contained" onClick={() => location.reload()}>
        {common('retry')}
      </Button>
      {reachedHost && (
        <Button variant="outlined" onClick={() => leaveStore().catch(notifyError)}>
          {t('otherStore')}
        </Button>
      )}
    </>
  );
  return (
    <Box component="main" sx={{ height: '100%' }}>
      {needsLink ? (
        <EmptyState icon={Link2Off} title={t('needsLink')}>
          {t('needsLinkHint')}
        </EmptyState>
      ) : (
        <EmptyState icon={Unplug} title={t('cannotOpen')} action={actions}>
          {errorText(error)}
        </EmptyState>
      )}
    </Box>
  );
}
