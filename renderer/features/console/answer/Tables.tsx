import { Chip, Stack } from '@mui/material';
import { type ReactNode, useMemo } from 'react';
import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import { formatNumber } from '../../../platform/format.ts';
import { TableView } from '../grid/TableView.tsx';
import { useConsole } from '../state.ts';
import { withReasonsInWords } from './FileReport.tsx';

export function Tables({ tables }: { tables: AnswerTable[] }): ReactNode {
  const wanted = useConsole((state) => state.answerTable);
  const chosen = tables.find(({ name }) => name === wanted) ?? tables[0];
  const shown = useMemo(() => chosen && withReasonsInWords(chosen), [chosen]);
  return (
    <Stack sx={{ height: 1 }}>
      {tables.length > 1 && (
        <Stack
          direction="row"
          sx={{ flexWrap: 'wrap', gap: 0.5, px: 1.5, pt: 0.75, flex: 'none', maxHeight: 56, overflow: 'auto' }}
        >
          {tables.map((table) => (
            <Chip
              key={table.name}
              label={`${table.name} · ${formatNumber(table.rows)}`}
              color={table === chosen ? 'primary' : 'default'}
              aria-pressed={table === chosen}
              onClick={() => useConsole.setState({ answerTable: table.name })}
            />
          ))}
        </Stack>
      )}
      {shown && <TableView key={shown.name} table={shown} />}
    </Stack>
  );
}
