import { Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';

/** The bar on top of a pane. All have one height, so that their lines meet across the window. */
export function PaneHeader({ children }: { children: ReactNode }): ReactNode {
  return (
    <Stack
      direction="row"
      sx={{
        flex: 'none',
        height: 36,
        pl: 1.5,
        pr: 0.75,
        gap: 0.5,
        alignItems: 'center',
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      {children}
    </Stack>
  );
}

type Props = { title?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Pane({ title, actions, children }: Props): ReactNode {
  return (
    <Stack sx={{ flex: 1, height: '100%', minHeight: 0, minWidth: 0 }}>
      {(title || actions) && (
        <PaneHeader>
          <Typography variant="overline" component="h2" noWrap sx={{ flex: 1, color: 'text.secondary' }}>
            {title}
          </Typography>
          {actions}
        </PaneHeader>
      )}
      <Box sx={{ flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column', overflow: 'auto' }}>{children}</Box>
    </Stack>
  );
}
