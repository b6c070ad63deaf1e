import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import { type Delimiter, toCsv } from '../../../platform/csv.ts';
import { type Arrangement, arrange } from './arrange.ts';
import { type Row, TableRows } from './tableRows.ts';

/** The table travels with the first question only. A `delimiter` asks for the rows as text too. */
export type Question = { table?: AnswerTable; arrangement: Arrangement; delimiter?: Delimiter };

export type Arranged = { order: Uint32Array; columns: string[]; csv: string };

let rows: Row[] = [];
let columns: string[] = [];

addEventListener('message', ({ data, ports }: MessageEvent<Question>) => {
  if (data.table) {
    const table = new TableRows(data.table);
    rows = Array.from({ length: table.count }, (_, index) => table.at(index));
    columns = [...table.columns];
  }
  const order = arrange(rows, data.arrangement);
  const cellsOf = (index: number): unknown[] => columns.map((column) => rows[index]?.get(column));
  const csv = data.delimiter ? toCsv([columns, ...Array.from(order, cellsOf)], data.delimiter) : '';
  ports[0]?.postMessage({ order, columns, csv } satisfies Arranged, [order.buffer]);
});
