import { Chip, Stack } from '@mui/material';
import { type ReactNode, useEffect, useState } from 'react';
import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import { formatNumber } from '../../../platform/format.ts';
import { TableView } from '../grid/TableView.tsx';

/** An answer keeps its chosen table while another tab is shown. */
const lastChosen = new WeakMap<AnswerTable[], AnswerTable | undefined>();

export function Tables({ tables }: { tables: AnswerTable[] }): ReactNode {
  const [chosen, setChosen] = useState(lastChosen.get(tables) ?? tables[0]);
  useEffect(() => void lastChosen.set(tables, chosen), [tables, chosen]);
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
              onClick={() => setChosen(table)}
            />
          ))}
        </Stack>
      )}
      {chosen && <TableView key={chosen.name} table={chosen} />}
    </Stack>
  );
}
