import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { DeclaredField } from '../../../../shared/call/checkFields.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { t } from './messages.ts';

type Props = { field: DeclaredField; noteId: string; problem?: string; actions?: ReactNode; children: ReactNode };

/** One line about the field above its control, so that a short pane holds several, and its problem below. */
export function FieldFrame({ field, noteId, problem, actions, children }: Props): ReactNode {
  const { name, type, required, descr } = field;
  return (
    <Box role="group" aria-label={t('fieldGroup', { name })}>
      <Box
        sx={{ display: 'flex', alignItems: 'center', gap: 0.75, height: 22, '& > button': { p: 0.375, flex: 'none' } }}
      >
        <Typography component="span" noWrap sx={{ ...mono, fontWeight: 600, flex: 'none', maxWidth: '60%' }}>
          {name}
        </Typography>
        <Typography
          id={problem ? undefined : noteId}
          variant="caption"
          noWrap
          title={descr}
          sx={{ color: 'text.secondary', flex: 1 }}
        >
          {[type, required && t('required'), descr].filter(Boolean).join(' · ')}
        </Typography>
        {actions}
      </Box>
      {children}
      {problem && (
        <Typography
          id={noteId}
          data-problem
          variant="caption"
          component="p"
          sx={{ color: 'error.main', mt: 0.25, scrollMarginTop: 24, overflowWrap: 'anywhere' }}
        >
          {problem}
        </Typography>
      )}
    </Box>
  );
}
