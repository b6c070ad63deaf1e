import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import type { Changes } from '../../../../shared/writes/changes.ts';
import { formatMoment } from '../../../ui/calls/format.ts';
import { describeChanges } from '../../undo/describe.ts';
import type { Outdated } from '../outdated.ts';
import { t } from './messages.ts';

export function ChangeSummary({ changes }: { changes: Changes }): ReactNode {
  return (
    <>
      {t('didChange')} <div>{describeChanges(changes)}</div>
    </>
  );
}

/** It names its time, since the shop's own writes, such as a sale, do not mark it as out of date. */
export function Prediction({ changes, at }: { changes: Changes; at: number }): ReactNode {
  const counts = describeChanges(changes);
  return (
    <>
      {t(counts ? 'wouldChange' : 'wouldChangeNothing', { time: formatMoment(at) })} <div>{counts}</div>
    </>
  );
}

export function OutOfDate({ cause, at }: { cause: Outdated; at: number }): ReactNode {
  return (
    <Box sx={{ typography: 'caption', color: 'warning.main' }}>
      {t(cause === 'call' ? 'outOfDate' : 'writtenSince', { time: formatMoment(at) })}
    </Box>
  );
}
