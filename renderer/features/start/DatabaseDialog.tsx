import { Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { HostInput } from '../../../shared/api/host.ts';
import { addToDatabase, openStore } from '../../model/hostState.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { t } from './messages.ts';
import { useConnection } from './useConnection.tsx';

export function DatabaseDialog({ onClose }: { onClose(): void }): ReactNode {
  const { connection, isPortBad, fields } = useConnection(undefined, 'host');
  const { host, socket, user, database } = connection;
  const complete = (host || socket) && user && database && !isPortBad ? { ...connection, user, database } : undefined;
  const [closing] = useState(() => new AbortController());
  const adding = useMutation({
    async mutationFn(input: HostInput<'host.addToDatabase'>) {
      const folder = await addToDatabase(input);
      if (!closing.signal.aborted) await openStore({ target: { kind: 'folder', folder } }, closing.signal);
    },
    meta: { showsError: true },
  });
  const isBusy = adding.isPending || adding.isSuccess;
  return (
    <FormDialog
      title={t('anyShop')}
      submit={{ children: t('addAndOpen'), disabled: !complete, loading: isBusy }}
      outcome={<ErrorNotice error={adding.error} />}
      onSubmit={() => complete && !isBusy && adding.mutate(complete)}
      onClose={() => {
        closing.abort();
        onClose();
      }}
    >
      <Typography color="textSecondary">{t('anyShopAdds')}</Typography>
      {fields}
      <Typography variant="caption" color="textSecondary">
        {t('anyShopKeeps')}
      </Typography>
    </FormDialog>
  );
}
