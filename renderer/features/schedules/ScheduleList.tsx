import { Alert, Box, Link, Stack, Switch, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CalendarClock, Pencil, Play, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { needsAttention, type Schedule, type ScheduleRun, type Schedules } from '../../../shared/api/schedules.ts';
import { useRight } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { VerdictMark } from '../../ui/calls/VerdictMark.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { commandOf, stateOf, UndoneMark } from '../undo/CallMarks.tsx';
import { describeChanges } from '../undo/describe.ts';
import { Reason } from '../undo/Reason.tsx';
import { showRequest } from '../undo/state.ts';
import { t } from './messages.ts';
import { changeSchedule, removeSchedule, runNow, schedulesQuery } from './queries.ts';
import { Runner } from './Runner.tsx';
import { isComing, TimesPicker } from './TimesPicker.tsx';
import { cronOf, timesOf } from './times.ts';
import { cronInWords, storeMoment } from './words.ts';

type ShowsCall = { onShowCall(id: number): void };

const detail = { typography: 'caption', color: 'text.secondary' };
const refresh = (): Promise<void> => invalidate(schedulesQuery);

function TimesDialog({ schedule, onClose }: { schedule: Schedule; onClose(): void }): ReactNode {
  const [times, setTimes] = useState(() => timesOf(schedule.cron));
  const saving = useMutation({
    mutationFn: () => changeSchedule({ name: schedule.name, cron: cronOf(times) }),
    onSettled: refresh,
    onSuccess: onClose,
    meta: { showsError: true },
  });
  return (
    <FormDialog
      title={schedule.name}
      submit={{ children: common('save'), disabled: !isComing(times), loading: saving.isPending }}
      outcome={<ErrorNotice error={saving.error} />}
      onSubmit={() => saving.mutate()}
      onClose={onClose}
    >
      <TimesPicker times={times} onChange={setTimes} />
      <CodeBlock
        label={t('call')}
        text={schedule.steps.map((step) => `${commandOf(step)} ${step.params}${step.isCut ? '…' : ''}`).join('\n')}
        maxHeight={140}
      />
    </FormDialog>
  );
}

function LastRun({ run, timeZone, onShowCall }: ShowsCall & { run: ScheduleRun; timeZone: string }): ReactNode {
  const { verdict, reason, answer, problem, request, call, written, undo } = run;
  const mayDecide = useRight('saveRegistry');
  const isHeld = verdict === 'waiting' && request !== undefined;
  return (
    <>
      <Stack direction="row" sx={{ alignItems: 'center', flexWrap: 'wrap', columnGap: 1 }}>
        {isHeld ? (
          <Box sx={{ fontWeight: 500, color: needsAttention(run) ? 'warning.main' : undefined }}>
            {stateOf(request)}
          </Box>
        ) : problem ? (
          <Box sx={{ fontWeight: 500, color: 'error.main' }}>{t('notMade')}</Box>
        ) : (
          <VerdictMark verdict={verdict} />
        )}
        {undo && <UndoneMark entry={undo} />}
        <Box sx={detail}>{storeMoment(run.at, timeZone)}</Box>
        {isHeld && mayDecide ? (
          <Link component="button" underline="hover" onClick={() => showRequest(request.id)}>
            {t('showRequest')}
          </Link>
        ) : (
          call !== undefined && (
            <Link component="button" underline="hover" onClick={() => onShowCall(call)}>
              {t('showCall')}
            </Link>
          )
        )}
      </Stack>
      {problem?.[currentLanguage()] ?? (!isHeld && verdict !== 'running' && <Reason verdict={verdict} text={reason} />)}
      {written && <div>{describeChanges(written)}</div>}
      {answer && <Box sx={written && detail}>{answer}</Box>}
    </>
  );
}

function nextRunOf({ nextAt, lastRun }: Schedule, { now, timeZone }: Schedules): string {
  if (nextAt === null) return t('paused');
  if (nextAt > now) return t('next', { when: storeMoment(nextAt, timeZone) });
  return lastRun?.request?.state === 'waiting' ? t('afterDecision') : t('due', { when: storeMoment(nextAt, timeZone) });
}

async function removeAfterAsking(name: string): Promise<void> {
  const question = {
    title: t('removeTitle', { name }),
    body: t('removeHint'),
    confirmLabel: t('remove'),
    danger: true,
  };
  if (await confirm(question)) await removeSchedule({ name });
}

function Row({ schedule, list, onShowCall }: ShowsCall & { schedule: Schedule; list: Schedules }): ReactNode {
  const { name, cron, login, steps, nextAt, lastRun } = schedule;
  const [isEditing, setEditing] = useState(false);
  const changing = useMutation({ mutationFn: (change: () => Promise<unknown>) => change(), onSettled: refresh });
  const running = useMutation({ mutationFn: () => runNow(name) });
  const isBusy = running.isPending || lastRun?.verdict === 'running';
  return (
    <TableRow hover sx={{ '& > td': { verticalAlign: 'top', py: 1, whiteSpace: 'normal', overflowWrap: 'anywhere' } }}>
      <TableCell>
        <Switch
          checked={nextAt !== null}
          slotProps={{ input: { 'aria-label': t('isOn', { name }), role: 'switch' } }}
          onChange={(_event, isOn) => changing.mutate(() => changeSchedule({ name, isPaused: !isOn }))}
        />
      </TableCell>
      <TableCell>
        <Box sx={{ fontWeight: 600 }}>{name}</Box>
        <Box sx={detail}>{[...new Set(steps.map(commandOf)), login].join(' · ')}</Box>
      </TableCell>
      <TableCell>
        {cronInWords(cron)}
        <Box sx={detail}>{nextRunOf(schedule, list)}</Box>
      </TableCell>
      <TableCell>
        {lastRun ? (
          <LastRun run={lastRun} timeZone={list.timeZone} onShowCall={onShowCall} />
        ) : (
          <Box sx={{ color: 'text.secondary' }}>{t('neverRan')}</Box>
        )}
      </TableCell>
      <TableCell>
        <Stack direction="row" sx={{ justifyContent: 'flex-end' }}>
          <IconAction icon={Play} label={t('runNow')} loading={isBusy} onClick={() => running.mutate()} />
          <IconAction icon={Pencil} label={t('changeTime')} onClick={() => setEditing(true)} />
          <IconAction
            icon={Trash2}
            label={t('remove')}
            onClick={() => changing.mutate(() => removeAfterAsking(name))}
          />
        </Stack>
        {isEditing && <TimesDialog schedule={schedule} onClose={() => setEditing(false)} />}
      </TableCell>
    </TableRow>
  );
}

export function ScheduleList({ onShowCall }: ShowsCall): ReactNode {
  const { data, error, refetch } = useQuery(schedulesQuery);
  if (error) return <ErrorNotice error={error} onRetry={refetch} sx={{ m: 2 }} />;
  if (!data) return <Loading />;
  return (
    <Stack sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
      <Stack sx={{ p: 2, pb: 1, gap: 1 }}>
        <Runner />
        {data.closed && <Alert severity="info">{t('putOff')}</Alert>}
      </Stack>
      {data.schedules.length === 0 ? (
        <EmptyState icon={CalendarClock} title={t('none')}>
          {t('noneHint')}
        </EmptyState>
      ) : (
        <Table aria-label={t('title')} sx={{ tableLayout: 'fixed', '& tr > :first-of-type': { pl: 2 } }}>
          <TableHead>
            <TableRow>
              <TableCell sx={{ width: 64 }}>{t('on')}</TableCell>
              <TableCell sx={{ width: '25%' }}>{t('name')}</TableCell>
              <TableCell sx={{ width: '23%' }}>{t('when', { timeZone: data.timeZone })}</TableCell>
              <TableCell>{t('lastRun')}</TableCell>
              <TableCell aria-label={t('actions')} sx={{ width: 112 }} />
            </TableRow>
          </TableHead>
          <TableBody>
            {data.schedules.map((schedule) => (
              <Row key={schedule.name} schedule={schedule} list={data} onShowCall={onShowCall} />
            ))}
          </TableBody>
        </Table>
      )}
    </Stack>
  );
}
