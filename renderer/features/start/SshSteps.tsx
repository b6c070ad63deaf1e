import { Box, CircularProgress, Stack } from '@mui/material';
import { Check, Circle } from 'lucide-react';
import type { ReactNode } from 'react';
import { SSH_STEPS } from '../../../shared/api/ssh.ts';
import { useOpening } from '../../model/hostState.ts';
import { t } from './messages.ts';

/** Shows nothing unless a store is being opened over SSH. */
export function SshSteps(): ReactNode {
  const { progress } = useOpening();
  if (!progress?.step) return null;
  // Few openings have this step, so it is listed only while it lasts.
  const steps = SSH_STEPS.filter((step) => step !== 'pull' || step === progress.step);
  const current = steps.indexOf(progress.step);
  return (
    <Stack role="status" direction="row" sx={{ columnGap: 2, rowGap: 0.5, flexWrap: 'wrap' }}>
      {steps.map((step, at) => (
        <Stack
          key={step}
          direction="row"
          aria-current={at === current ? 'step' : undefined}
          sx={{ gap: 0.75, alignItems: 'center', color: at === current ? 'text.primary' : 'text.secondary' }}
        >
          {at < current && <Box component={Check} size={14} sx={{ color: 'success.main' }} />}
          {at === current && <CircularProgress size={14} aria-hidden />}
          {at > current && <Circle size={14} />}
          {t(`step.${step}`)}
          {at === current && progress.total > 0 && ` ${Math.floor((100 * progress.done) / progress.total)}%`}
        </Stack>
      ))}
      {progress.step === 'pull' && <Box sx={{ width: '100%', color: 'text.secondary' }}>{t('pullHint')}</Box>}
    </Stack>
  );
}
