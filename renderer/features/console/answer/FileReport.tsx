import { Chip, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { AnswerTable, Outcome } from '../../../../shared/call/outcome.ts';
import { formatNumber } from '../../../platform/format.ts';
import { type Reason, reasonText } from '../../../ui/calls/sourceText.ts';
import { t } from '../sheet/messages.ts';
import { useConsole } from '../state.ts';

const LEFT_OUT = ['unmatched', 'skipped', 'passed_over'] as const;

/** The table of rows that were passed over, with its reasons in the window's language. */
export function withReasonsInWords(table: AnswerTable): AnswerTable {
  if (table.name !== 'passed_over') return table;
  const inWords = (_code: string, reason: Reason): string => JSON.stringify(reasonText(reason));
  const text = new TextDecoder().decode(table.jsonl).replace(/(?<="why":)"(\w+)"/g, inWords);
  return { ...table, jsonl: new TextEncoder().encode(text) };
}

/** Leads to the rows of a file that came to nothing, which the changes cannot show. */
export function FileReport({ outcome }: { outcome: Outcome }): ReactNode {
  if (outcome.kind !== 'answer' || !outcome.source) return null;
  const counts = LEFT_OUT.flatMap((name) => {
    const rows = outcome.tables.find((table) => table.name === name)?.rows;
    return rows ? { name, rows } : [];
  });
  if (counts.length === 0) return null;
  return (
    <Stack direction="row" sx={{ flexWrap: 'wrap', gap: 0.5 }}>
      {counts.map(({ name, rows }) => (
        <Chip
          key={name}
          variant="outlined"
          color="warning"
          label={`${t(name)}: ${formatNumber(rows)}`}
          onClick={() => useConsole.setState({ answerTab: 'rows', answerTable: name })}
        />
      ))}
    </Stack>
  );
}
