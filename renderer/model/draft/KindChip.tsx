import { Chip } from '@mui/material';
import type { ReactNode } from 'react';
import { CRITICAL } from '../../../shared/api/memory.ts';
import { kindLabel } from './labels.ts';

export function KindChip({ kind }: { kind: string }): ReactNode {
  if (kind === 'kDefault' || kind === '') return null;
  return (
    <Chip
      component="span"
      variant="outlined"
      color={kind === CRITICAL ? 'error' : 'default'}
      label={kindLabel(kind)}
      sx={{ flex: 'none', height: 18 }}
    />
  );
}
