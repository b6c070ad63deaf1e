import { Box, Stack, Typography } from '@mui/material';
import { KeyRound, UsersRound } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { gapsOfGrants } from '../../../../shared/access/accessFlags.ts';
import { summaryOf } from '../../../../shared/call/agentView.ts';
import { Tick } from '../../../ui/theme/Tick.tsx';
import type { MatrixRow } from '../commandRows.ts';
import { FlagNotice, GapsNotice } from '../FlagNotice.tsx';
import { columnsOfHolder } from '../grants.ts';
import type { NamedHolder } from '../holders.ts';
import { t } from '../messages.ts';
import { type CellSource, cellOf } from './cells.ts';

function Legend(): ReactNode {
  return (
    <Stack
      direction="row"
      sx={{
        columnGap: 0.75,
        alignItems: 'center',
        flexWrap: 'wrap',
        fontSize: 12,
        color: 'text.secondary',
        '& > b': { mr: 1.5, fontWeight: 400 },
      }}
    >
      <Tick checked />
      <b>{t('reason.own')}</b>
      <Tick checked={false}>
        <UsersRound size={11} />
      </Tick>
      <b>{t('throughGroup')}</b>
      <KeyRound size={13} />
      <b>{t('everyCommand')}</b>
      <Box sx={{ ml: 'auto' }}>{t('matrixHint')}</Box>
    </Stack>
  );
}

type Props = { source: CellSource; row: MatrixRow | undefined; holder: NamedHolder | undefined };

/** Says why the selected cell is as it is, and offers the fix for what stands in its way. */
export const CellDetails = memo(({ source, row, holder }: Props): ReactNode => {
  const cell = row && holder && cellOf(source, row, holder);
  const { access, needs } = source;
  // For a tool's or folder's row too, so that all the rights that it lacks are given in one step.
  const ownGrants =
    holder &&
    row?.commandIds
      .filter((id) => access.ownCommands(holder).has(id))
      .map((commandId) => ({ ...columnsOfHolder(holder), commandId }));
  const gaps = ownGrants ? gapsOfGrants(access, needs, ownGrants) : [];
  return (
    <Stack sx={{ flex: 'none', px: 2, py: 1, gap: 0.25, borderTop: 1, borderColor: 'divider' }}>
      {cell && (
        <Box role="status">
          <Typography noWrap title={`${row.path}: ${cell.why}`}>
            <b>{holder.name}</b> · {row.kind === 'command' ? `${row.path} · ${row.name}` : row.path}: {cell.why}
          </Typography>
          <Typography variant="caption" component="p" noWrap title={row.descr} sx={{ color: 'text.secondary' }}>
            {summaryOf(row.descr)}
          </Typography>
          {cell.flag ? <FlagNotice flag={cell.flag} /> : <GapsNotice gaps={gaps} />}
        </Box>
      )}
      {!cell?.flag && gaps.length === 0 && <Legend />}
    </Stack>
  );
});
