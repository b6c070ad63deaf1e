import { Alert, Button, Stack, Typography } from '@mui/material';
import { queryOptions, useQuery } from '@tanstack/react-query';
import { DatabaseZap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { HostProblem } from '../../shared/api/session.ts';
import { useRight } from '../model/session.ts';
import { call } from '../platform/api.ts';
import { common } from '../platform/common.ts';
import { currentLanguage } from '../platform/defineMessages.ts';
import { CodeBlock } from '../ui/CodeBlock.tsx';
import { ErrorNotice } from '../ui/ErrorNotice.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { StatusItem } from '../ui/StatusItem.tsx';
import { t } from './messages.ts';

const RECHECK_MS = 60_000;

const problemsQuery = queryOptions({
  queryKey: ['hostProblems'],
  queryFn: () => call('session.hostProblems', {}),
  staleTime: RECHECK_MS,
  refetchInterval: ({ state }) => Boolean(state.data?.length) && RECHECK_MS,
});

function useProblems(): HostProblem[] {
  return useQuery({ ...problemsQuery, enabled: useRight('viewRegistry') }).data ?? [];
}

function ProblemsDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data = [], error, refetch, isFetching } = useQuery(problemsQuery);
  const statements = data.flatMap(({ statement }) => statement ?? []).join('\n');
  return (
    <FormDialog
      title={t('hostTitle')}
      onSubmit={onClose}
      onClose={onClose}
      outcome={error && <ErrorNotice error={error} />}
      actions={
        <>
          <Button variant="outlined" loading={isFetching} onClick={() => refetch()}>
            {t('checkAgain')}
          </Button>
          <Button type="submit" variant="contained">
            {common('close')}
          </Button>
        </>
      }
    >
      {data.map(({ code, level, message }) => (
        <Alert key={code} severity={level} sx={{ flex: 'none' }}>
          {message[currentLanguage()]}
        </Alert>
      ))}
      {statements && (
        <Stack sx={{ gap: 1 }}>
          <Typography>{t('askHost')}</Typography>
          <CodeBlock text={statements} label={t('hostStatements')} />
        </Stack>
      )}
    </FormDialog>
  );
}

/** For what stops the work. The rest is only in the status bar. */
export function HostBanner(): ReactNode {
  const [worst] = useProblems();
  const [isOpen, setOpen] = useState(false);
  if (worst?.level !== 'error') return null;
  return (
    <>
      <Alert
        severity="error"
        square
        sx={{ flex: 'none', borderBottom: 1, borderColor: 'divider' }}
        action={
          <Button color="inherit" sx={{ whiteSpace: 'nowrap' }} onClick={() => setOpen(true)}>
            {t('howToFix')}
          </Button>
        }
      >
        <Typography variant="inherit" noWrap>
          {worst.message[currentLanguage()]}
        </Typography>
      </Alert>
      {isOpen && <ProblemsDialog onClose={() => setOpen(false)} />}
    </>
  );
}

export function HostStatus(): ReactNode {
  const [worst] = useProblems();
  const [isOpen, setOpen] = useState(false);
  if (!worst) return null;
  return (
    <>
      <StatusItem icon={DatabaseZap} tone={worst.level} onClick={() => setOpen(true)}>
        {t('hostTitle')}
      </StatusItem>
      {isOpen && <ProblemsDialog onClose={() => setOpen(false)} />}
    </>
  );
}
