import { MenuItem, Select, Stack, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { attempt } from 'es-toolkit';
import type { ReactNode } from 'react';
import { nextTime } from '../../../shared/schedules/cron.ts';
import { mono } from '../../ui/theme/theme.ts';
import { t } from './messages.ts';
import { NextRuns } from './NextRuns.tsx';
import { schedulesQuery } from './queries.ts';
import { cronOf, DAYS, EVERY, HOURS, MINUTES, type Times, WEEKDAYS } from './times.ts';
import { phrases } from './words.ts';

export function isComing(times: Times): boolean {
  return attempt(() => nextTime(cronOf(times), 'UTC', Date.now()))[1] !== null;
}

/** Controls that read as a sentence: "Run · every week · on Monday · at 06:00". */
export function TimesPicker({ times, onChange }: { times: Times; onChange(times: Times): void }): ReactNode {
  const { every } = times;
  const list = useQuery(schedulesQuery).data;
  const choice = <Key extends 'every' | 'minutes' | 'hours' | 'weekday' | 'day'>(
    key: Key,
    values: readonly Times[Key][],
    labelOf: (value: Times[Key]) => string,
  ): ReactNode => (
    <Select
      value={times[key]}
      inputProps={{ 'aria-label': t(`${key}Label`) }}
      onChange={({ target }) =>
        onChange({ ...times, cron: every === 'cron' ? times.cron : cronOf(times), [key]: target.value })
      }
    >
      {values.map((value) => (
        <MenuItem key={value} value={value}>
          {labelOf(value)}
        </MenuItem>
      ))}
    </Select>
  );
  return (
    <>
      <Stack direction="row" sx={{ gap: 1, alignItems: 'center', flexWrap: 'wrap' }}>
        {t('run')}
        {choice('every', EVERY, phrases.every)}
        {every === 'minutes' && choice('minutes', MINUTES, phrases.minutes)}
        {every === 'hours' && choice('hours', HOURS, phrases.hours)}
        {every === 'week' && choice('weekday', WEEKDAYS, phrases.weekday)}
        {every === 'month' && choice('day', DAYS, phrases.day)}
        {['day', 'workday', 'week', 'month'].includes(every) && (
          <>
            {t('at')}
            <TextField
              type="time"
              value={times.at}
              onChange={({ target }) => onChange({ ...times, at: target.value })}
              slotProps={{ htmlInput: { 'aria-label': t('atLabel') } }}
            />
          </>
        )}
        {every === 'cron' && (
          <TextField
            value={times.cron}
            placeholder="30 6 * * 1-5"
            onChange={({ target }) => onChange({ ...times, cron: target.value })}
            slotProps={{ htmlInput: { 'aria-label': t('cronLabel'), maxLength: 200, sx: mono } }}
            sx={{ flex: 1, minWidth: 160 }}
          />
        )}
      </Stack>
      {list && <NextRuns cron={cronOf(times)} timeZone={list.timeZone} now={list.now} />}
    </>
  );
}
