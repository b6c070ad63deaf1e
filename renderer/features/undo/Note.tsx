import { Typography } from '@mui/material';
import type { ReactNode } from 'react';

export function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Typography variant="caption" component="p" sx={{ color: 'text.secondary' }}>
      {children}
    </Typography>
  );
}
