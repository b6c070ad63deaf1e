import { Alert, Button, TextField, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { omit } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import type { CallRequest } from '../../../shared/api/tools.ts';
import type { Outcome } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { rowsUrl } from '../../../shared/sheets/mapping.ts';
import { hostOf } from '../../../shared/web/hosts.ts';
import { runAction } from '../../model/actions.ts';
import { notify } from '../../platform/notify.tsx';
import { invalidate } from '../../platform/queryClient.ts';
import { entityOf } from '../../ui/calls/format.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Reason } from '../undo/Reason.tsx';
import { AllowOffer } from '../web/WebRequests.tsx';
import { t } from './messages.ts';
import { addSchedule, runCall, schedulesQuery } from './queries.ts';
import { Runner } from './Runner.tsx';
import { isComing, TimesPicker } from './TimesPicker.tsx';
import { cronOf, FIRST_TIMES } from './times.ts';

export type CallToSchedule = Pick<CallRequest, 'unit' | 'command' | 'params' | 'files' | 'rowsSource' | 'asUserId'>;

type Props = { call: CallToSchedule; login: string; onClose(): void };

function Trial({ outcome }: { outcome: Outcome }): ReactNode {
  const { verdict } = outcome;
  return (
    <Alert severity={verdict === 'done' ? 'info' : 'error'} sx={{ maxHeight: 140 }}>
      {verdict === 'done' && t('fileTried')}
      <Reason verdict={verdict} text={outcome.kind === 'crash' ? outcome.text : outcome.message} />
    </Alert>
  );
}

/** Makes a schedule of the console's call. A spreadsheet in it gives its columns to the file that each run fetches. */
export function ScheduleDialog({ call, login, onClose }: Props): ReactNode {
  const { unit, command, params, files, rowsSource, asUserId } = call;
  const [name, setName] = useState(`${entityOf(unit).toLowerCase()} ${command}`.slice(0, 80));
  const [times, setTimes] = useState(FIRST_TIMES);
  const [url, setUrl] = useState('');
  const source = rowsSource && { ...omit(rowsSource, ['name', 'content']), url: url.trim() };
  const isBadUrl = source !== undefined && !rowsUrl.safeParse(source).success;
  const adding = useMutation({
    async mutationFn() {
      const work = { call: { unit, command, params, rowsUrl: source } };
      await addSchedule({ name, cron: cronOf(times), work, userId: asUserId });
      await invalidate(schedulesQuery);
      notify(t('added', { name: name.trim() }), {
        action: { label: t('show'), run: () => runAction('schedules.show') },
      });
      onClose();
    },
    meta: { showsError: true },
  });
  // The console has rehearsed only the dropped file. The one at the address may be missing, or have other columns.
  const trying = useMutation({
    mutationFn: () => runCall({ unit, command, params, rowsUrl: source, asUserId, rehearse: true }),
    onMutate: () => adding.reset(),
    meta: { showsError: true },
  });
  const needsTrial = source !== undefined && trying.data?.verdict !== 'done';
  const next = needsTrial ? trying : adding;
  const isReady = name.trim() !== '' && isComing(times) && files.length === 0 && !isBadUrl;
  return (
    <FormDialog
      title={t('addTitle', { command })}
      submit={{ children: t(needsTrial ? 'tryFile' : 'add'), disabled: !isReady, loading: next.isPending }}
      actions={
        needsTrial &&
        (trying.isError || trying.isSuccess) && (
          <Button disabled={!isReady} loading={adding.isPending} onClick={() => adding.mutate()}>
            {t('addAnyway')}
          </Button>
        )
      }
      outcome={
        trying.data && !adding.error ? (
          <Trial outcome={trying.data} />
        ) : (
          <ErrorNotice error={adding.error ?? trying.error} />
        )
      }
      onSubmit={() => next.mutate()}
      onClose={onClose}
    >
      {files.length > 0 && <Alert severity="error">{t('noAttachments')}</Alert>}
      <TextField
        autoFocus
        required
        label={t('name')}
        value={name}
        onChange={(event) => setName(event.target.value)}
        slotProps={{ htmlInput: { maxLength: 80 } }}
      />
      {rowsSource && (
        <TextField
          required
          label={t('url')}
          placeholder="https://"
          error={isBadUrl && url.length > 8}
          helperText={t('urlHint', { name: rowsSource.name })}
          value={url}
          onChange={(event) => {
            setUrl(event.target.value);
            trying.reset();
            adding.reset();
          }}
        />
      )}
      {source && !isBadUrl && (
        <AllowOffer requests={[{ lacks: { unit: addressOf(unit), host: hostOf(new URL(source.url)) } }]} />
      )}
      <TimesPicker times={times} onChange={setTimes} />
      <Typography sx={{ color: 'text.secondary' }}>{t('runsAs', { login })}</Typography>
      <Runner />
    </FormDialog>
  );
}
