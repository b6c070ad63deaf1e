import { Box, Chip } from '@mui/material';
import { Ban, CircleCheck, CircleSlash, Hourglass, Loader, type LucideIcon, OctagonAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Verdict } from '../../../shared/call/outcome.ts';
import { t } from './messages.ts';

function lookOf(verdict: Verdict | null): [LucideIcon, string] {
  if (verdict === 'done') return [CircleCheck, 'success.main'];
  if (verdict === 'cancelled') return [CircleSlash, 'text.secondary'];
  if (verdict === 'running') return [Loader, 'primary.main'];
  if (verdict === 'waiting' || verdict === 'asked_to_apply') return [Hourglass, 'text.secondary'];
  if (verdict === 'crashed' || verdict === 'interrupted' || verdict === 'timed_out' || verdict === null)
    return [OctagonAlert, 'error.main'];
  return [Ban, 'warning.main'];
}

/** How a call ended. Null is a call that got no outcome at all. */
export function VerdictMark({ verdict }: { verdict: Verdict | null }): ReactNode {
  const [Icon, color] = lookOf(verdict);
  return (
    <Box
      component="span"
      sx={{ display: 'inline-flex', alignItems: 'center', gap: 0.5, color, fontWeight: 500, whiteSpace: 'nowrap' }}
    >
      <Icon size={14} />
      {t(verdict ?? 'unanswered')}
    </Box>
  );
}

export function RehearsedMark(): ReactNode {
  return <Chip component="span" label={t('rehearsed')} />;
}
