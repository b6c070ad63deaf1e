import { Box, Stack, Typography } from '@mui/material';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

type Props = { icon?: LucideIcon; title: string; children?: ReactNode; action?: ReactNode };

/** Fills an empty pane with what belongs there and how to get it. */
export function EmptyState({ icon: Icon, title, children, action }: Props): ReactNode {
  return (
    <Stack sx={{ flex: 1, height: '100%', p: 3, gap: 0.75, alignItems: 'center', justifyContent: 'center' }}>
      {Icon && (
        <Box
          sx={{ display: 'flex', p: 1.25, mb: 0.5, borderRadius: 2, bgcolor: 'action.hover', color: 'text.secondary' }}
        >
          <Icon size={22} />
        </Box>
      )}
      <Typography variant="subtitle1" component="p" align="center">
        {title}
      </Typography>
      {children && <Box sx={{ maxWidth: 400, color: 'text.secondary', textAlign: 'center' }}>{children}</Box>}
      {action && (
        <Box sx={{ mt: 1, display: 'flex', flexWrap: 'wrap', justifyContent: 'center', gap: 1 }}>{action}</Box>
      )}
    </Stack>
  );
}
