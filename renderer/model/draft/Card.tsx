import { Alert, Box, Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { findRow, type TableRow } from '../../../shared/registry/changeSet.ts';
import { discardChanges } from './draft.ts';
import { t } from './messages.ts';
import { useRegistry } from './registry.ts';

export function DeletionNotice({ table, row }: TableRow): ReactNode {
  const restore = (
    <Button color="inherit" onClick={() => discardChanges(table, [row])}>
      {t('restore')}
    </Button>
  );
  return (
    <Alert severity="warning" action={restore}>
      {t('willBeDeleted')}
    </Alert>
  );
}

/** A scrolling form. Given the registry row that it edits, it says so when the draft deletes that row. */
export function Card({ of, children }: { of?: TableRow; children: ReactNode }): ReactNode {
  const registry = useRegistry();
  return (
    <Box sx={{ flex: 1, minHeight: 0, overflow: 'auto' }}>
      <Stack sx={{ p: 2, pt: 1.5, gap: 1.5, maxWidth: 1100 }}>
        {of && !findRow(registry, of.table, of.row.id) && <DeletionNotice {...of} />}
        {children}
      </Stack>
    </Box>
  );
}
