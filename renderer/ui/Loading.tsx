import { Box, CircularProgress, keyframes } from '@mui/material';
import type { ReactNode } from 'react';
import { common } from '../platform/common.ts';

// Most waits end before anyone could see a spinner, and one that flashes makes them feel longer.
const appearLate = `${keyframes({ from: { opacity: 0 } })} 200ms 300ms backwards`;

export function Loading(): ReactNode {
  return (
    <Box sx={{ flex: 1, height: '100%', p: 2, display: 'grid', placeItems: 'center', animation: appearLate }}>
      <CircularProgress size={22} aria-label={common('loading')} />
    </Box>
  );
}
