import { Box, Typography } from '@mui/material';
import { FlaskConical, Folder, Server, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { overriddenDatabase, type RecentStore } from '../../../shared/api/host.ts';

const icons = { demo: FlaskConical, folder: Folder, server: Server, ssh: SquareTerminal };

export function StoreLabel({ recent: { name, place, target } }: { recent: RecentStore }): ReactNode {
  const Icon = icons[target.kind];
  return (
    <>
      <Icon />
      <Box sx={{ minWidth: 0 }}>
        <Typography noWrap sx={{ fontWeight: 500 }}>
          {[name, overriddenDatabase(target), 'login' in target && target.login].filter(Boolean).join(' · ')}
        </Typography>
        <Typography noWrap variant="caption" component="p" color="textSecondary" title={place}>
          {target.kind === 'folder' ? target.folder : place}
        </Typography>
      </Box>
    </>
  );
}
