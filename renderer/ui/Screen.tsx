import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Pane } from './Pane.tsx';

type Props = { title: string; description?: ReactNode; actions?: ReactNode; children?: ReactNode };

/** A whole screen of the rail: a heading, then a body that scrolls and has no padding of its own. */
export function Screen({ title, description, actions, children }: Props): ReactNode {
  return (
    <Stack sx={{ flex: 1, height: '100%', minHeight: 0, minWidth: 0 }}>
      <Stack
        direction="row"
        sx={{ minHeight: 48, px: 2, gap: 1, alignItems: 'center', borderBottom: 1, borderColor: 'divider' }}
      >
        <Typography variant="h6" component="h1" sx={{ flex: 'none' }}>
          {title}
        </Typography>
        <Typography component="div" sx={{ flex: 1, ml: 0.5, lineHeight: 1.3, color: 'text.secondary' }}>
          {description}
        </Typography>
        {actions}
      </Stack>
      <Pane>{children}</Pane>
    </Stack>
  );
}
