import { Box, Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { findRow } from '../../../shared/registry/changeSet.ts';
import type { Conflict, Side } from '../../../shared/registry/conflicts.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { fullName, type RowFinder, valueLabel, valueText } from './changeLines.ts';
import { t } from './messages.ts';

/** `mine` and `theirs` are the two versions. */
type Versions = { title: string } & Record<Side, string>;

export function conflictVersions(conflict: Conflict, current: Registry, find: RowFinder): Versions {
  const { table, row } = conflict;
  const title = fullName(find, conflict);
  switch (conflict.kind) {
    case 'value': {
      const [mine = '', theirs = ''] = [conflict.mine, conflict.theirs].map(
        (value) => valueText(find, table, conflict.key, value) || t('empty'),
      );
      return { title: `${title}: ${valueLabel(table, conflict.key)}`, mine, theirs };
    }
    case 'deleted':
      return { title, mine: t('bringBack'), theirs: t('wasDeleted') };
    case 'edited': {
      const stored = findRow(current, table, row.id);
      const values = conflict.keys.map(
        (key) => `${valueLabel(table, key)}: ${valueText(find, table, key, stored?.[key])}`,
      );
      return { title, mine: t('deleteAnyway'), theirs: [t('wasEdited'), ...values].join('\n') };
    }
    case 'filled': {
      const names = conflict.added.map((one) => one.row.name).join(', ');
      return { title, mine: t('deleteAnyway'), theirs: t('wasFilled', { names }) };
    }
  }
}

/** Both versions side by side, to choose one. */
export function ConflictCard({ onChoose, ...versions }: Versions & { onChoose(side: Side): void }): ReactNode {
  return (
    <Box
      role="group"
      aria-label={versions.title}
      sx={{ p: 1.5, border: 1, borderColor: 'warning.main', borderRadius: 1 }}
    >
      <b>{versions.title}</b>
      <Stack direction="row" sx={{ mt: 1, gap: 1.5 }}>
        {(['mine', 'theirs'] as const).map((side) => (
          <Stack key={side} sx={{ flex: 1, minWidth: 0, gap: 0.75, alignItems: 'flex-start' }}>
            <Box sx={{ fontSize: 12, color: 'text.secondary' }}>{t(`version_${side}`)}</Box>
            <Box
              sx={{
                flex: 1,
                alignSelf: 'stretch',
                p: 1,
                borderRadius: 1,
                bgcolor: 'background.chrome',
                whiteSpace: 'pre-wrap',
              }}
            >
              {versions[side]}
            </Box>
            <Button variant="outlined" onClick={() => onChoose(side)}>
              {t(`keep_${side}`)}
            </Button>
          </Stack>
        ))}
      </Stack>
    </Box>
  );
}
