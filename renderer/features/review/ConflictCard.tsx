import { Box, Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { Side } from '../../../shared/registry/conflicts.ts';
import { t } from './messages.ts';

/** `mine` and `theirs` are the two versions. */
export type Versions = { title: string; isMineOffered?: boolean } & Record<Side, string>;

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
            <Button
              variant="outlined"
              disabled={side === 'mine' && versions.isMineOffered === false}
              onClick={() => onChoose(side)}
            >
              {t(`keep_${side}`)}
            </Button>
          </Stack>
        ))}
      </Stack>
    </Box>
  );
}
