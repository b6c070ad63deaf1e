import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import { fitsXlsx, writeXlsx } from '../../../../shared/sheets/writeXlsx.ts';
import { type Delimiter, toCsv } from '../../../platform/csv.ts';
import { type Arrangement, arrange } from './arrange.ts';
import { type Row, TableRows } from './tableRows.ts';

/** The table travels with the first question only. A `format` asks for the rows as a file too. */
export type Question = { table?: AnswerTable; arrangement: Arrangement; format?: Delimiter | 'xlsx' };

export type Arranged = { order: Uint32Array; columns: string[]; csv: string; xlsx?: Uint8Array };

let rows: Row[] = [];
let columns: string[] = [];

addEventListener('message', ({ data, ports }: MessageEvent<Question>) => {
  if (data.table) {
    const table = new TableRows(data.table);
    rows = Array.from({ length: table.count }, (_, index) => table.at(index));
    columns = [...table.columns];
  }
  const order = arrange(rows, data.arrangement);
  const cellsOf = (index: number): (string | null | undefined)[] => columns.map((column) => rows[index]?.get(column));
  const { format } = data;
  const cells = format ? [columns, ...Array.from(order, cellsOf)] : [];
  const csv = format && format !== 'xlsx' ? toCsv(cells, format) : '';
  const xlsx = format === 'xlsx' && fitsXlsx(cells) ? writeXlsx(cells) : undefined;
  ports[0]?.postMessage({ order, columns, csv, xlsx } satisfies Arranged, [order.buffer]);
});
