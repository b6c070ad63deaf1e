import { Box, Button, List, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { FlaskConical, ListChecks, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallFile } from '../../../../shared/savedCalls/folder.ts';
import { useSession } from '../../../model/session.ts';
import { common } from '../../../platform/common.ts';
import { formatMoment } from '../../../ui/calls/format.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { t as consoleText } from '../messages.ts';
import { ChooseFolder } from './ChooseFolder.tsx';
import { t } from './messages.ts';
import { savedCallsQuery } from './queries.ts';
import { SavedCallRow } from './SavedCallRow.tsx';
import { testSavedCalls, useResults, useTestRun } from './testRun.ts';

type Results = ReturnType<typeof useResults>;

function RunBar({ files, results }: { files: CallFile[]; results: Results }): ReactNode {
  const { rehearsed, tookUnsaved, cancel } = useTestRun();
  const { store } = useSession();
  const finished = [...results.values()].filter(({ isOld }) => !isOld);
  const old = results.size - finished.length;
  const failed = finished.filter(({ failures }) => failures.length > 0).length;
  const time = formatMoment(finished[0]?.at ?? 0);
  const runAll = async (): Promise<void> => {
    const question = {
      title: t('runAllTitle'),
      body: t('runAllBody', { store: store.name }),
      confirmLabel: consoleText('run'),
    };
    if (await confirm({ ...question, danger: true })) await testSavedCalls(false);
  };
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.75, px: 1.5, py: 1, borderBottom: 1, borderColor: 'divider' }}>
      <Button
        variant="contained"
        startIcon={cancel ? <Square /> : <FlaskConical />}
        onClick={() => (cancel ? cancel() : testSavedCalls(true))}
      >
        {cancel ? common('cancel') : t('rehearseAll')}
      </Button>
      <Button variant="outlined" color="warning" startIcon={<Play />} disabled={Boolean(cancel)} onClick={runAll}>
        {t('runAll')}
      </Button>
      <Typography
        role="status"
        component="div"
        variant="caption"
        sx={{ width: 1, color: failed > 0 ? 'error.main' : 'text.secondary' }}
      >
        {finished.length === 0
          ? t('callCount', { count: files.length })
          : t(rehearsed ? 'rehearsedTally' : 'runTally', { passed: finished.length - failed, failed, time })}
        {old > 0 && <Box sx={{ color: 'warning.main' }}>{t('oldTally', { count: old })}</Box>}
        {finished.length > 0 && tookUnsaved && (
          <Box sx={{ color: 'warning.main' }}>{consoleText('rehearsesUnsaved')}</Box>
        )}
      </Typography>
    </Box>
  );
}

export function SavedCalls(): ReactNode {
  const { data: opened, error, isPending, refetch } = useQuery(savedCallsQuery);
  const results = useResults(opened?.files ?? []);
  if (isPending) return <Loading />;
  return (
    <>
      <ErrorNotice error={error} onRetry={refetch} sx={{ m: 1.5 }} />
      {opened?.files.length ? (
        <>
          <RunBar files={opened.files} results={results} />
          <List disablePadding aria-label={consoleText('saved')} sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
            {opened.files.map((file) => (
              <SavedCallRow
                key={file.path}
                folder={opened.folder}
                file={file}
                failures={results.get(file.path)?.failures}
                places={results.get(file.path)?.places}
                isOld={results.get(file.path)?.isOld}
              />
            ))}
          </List>
        </>
      ) : (
        <EmptyState icon={ListChecks} title={t('none')}>
          {t(opened === null ? 'needsFolder' : 'noneHint')}
        </EmptyState>
      )}
      <Stack
        direction="row"
        sx={{ alignItems: 'center', gap: 1, pl: 1.5, pr: 0.5, py: 0.5, borderTop: 1, borderColor: 'divider' }}
      >
        {/* Cut at its start, since the end of a path says the most. */}
        <Typography
          variant="caption"
          noWrap
          dir="rtl"
          title={opened?.place}
          sx={{ flex: 1, textAlign: 'left', color: 'text.secondary' }}
        >
          <bdi dir="ltr">{opened?.place}</bdi>
        </Typography>
        <ChooseFolder place={opened?.place} />
      </Stack>
    </>
  );
}
