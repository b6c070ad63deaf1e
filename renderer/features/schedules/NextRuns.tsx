import { Alert, Box, Typography } from '@mui/material';
import { attempt } from 'es-toolkit';
import type { ReactNode } from 'react';
import { nextTimes } from '../../../shared/schedules/cron.ts';
import { errorText } from '../../platform/errorText.ts';
import { t } from './messages.ts';
import { cronInWords, storeMoment } from './words.ts';

type Props = { cron: string; timeZone: string; now: number };

/** A time in words, with its next three runs. */
export function NextRuns({ cron, timeZone, now }: Props): ReactNode {
  const [problem, times] = attempt(() => nextTimes(cron, timeZone, now, 3));
  if (!times) return <Alert severity="warning">{cron ? errorText(problem) : t('needsTime')}</Alert>;
  return (
    <Box role="status" sx={{ px: 1.5, py: 1, borderRadius: 1, bgcolor: 'action.hover' }}>
      <Typography sx={{ fontWeight: 600 }}>{cronInWords(cron)}</Typography>
      <Typography sx={{ color: 'text.secondary' }}>{t('nextRuns', { timeZone })}</Typography>
      <Box component="ol" sx={{ m: 0, p: 0, display: 'flex', flexWrap: 'wrap', columnGap: 3, listStyle: 'none' }}>
        {times.map((at) => (
          <li key={at}>{storeMoment(at, timeZone)}</li>
        ))}
      </Box>
    </Box>
  );
}
