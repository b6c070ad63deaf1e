import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { DeclaredField } from '../../../shared/checkFields.ts';
import { mono } from '../../theme.ts';
import { t } from './messages.ts';

type Props = { field: DeclaredField; noteId: string; problem?: string; actions?: ReactNode; children: ReactNode };

/** A field's name and type above its control, and its description or its problem below. */
export function FieldFrame({ field, noteId, problem, actions, children }: Props): ReactNode {
  return (
    <Box role="group" aria-label={t('fieldGroup', { name: field.name })} data-problem={problem && true}>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 24 }}>
        <Typography component="span" noWrap sx={{ ...mono, fontWeight: 600 }}>
          {field.name}
        </Typography>
        <Typography variant="caption" noWrap sx={{ color: 'text.secondary', flex: 1 }}>
          {[field.type, field.required && t('required')].filter(Boolean).join(' · ')}
        </Typography>
        {actions}
      </Box>
      {children}
      <Typography
        id={noteId}
        variant="caption"
        component="p"
        sx={{ color: problem ? 'error.main' : 'text.secondary', mt: 0.25, overflowWrap: 'anywhere' }}
      >
        {problem ?? field.descr}
      </Typography>
    </Box>
  );
}
