import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import { isExactObject, parseExact, writeExact } from '../../../../shared/util/exactJson.ts';

/** Each value as the text that is shown. A column that the row lacks is absent. */
export type Row = Map<string, string | null>;

const NEWLINE = 10;
const REMEMBERED_ROWS = 200;
const utf8 = new TextDecoder();

type Cells = [name: string, value: unknown][];

function cellsOf(row: unknown): Cells {
  return isExactObject(row) || Array.isArray(row) ? Object.entries(row) : [['value', row]];
}

function parseRow(line: string): Row {
  const cells = cellsOf(parseExact(line));
  // JavaScript puts keys such as `2026` first, wherever they stood.
  if (line.startsWith('{') && /^\d+$/.test(cells[0]?.[0] ?? '')) {
    const placeOf = ([name]: Cells[number]): number => line.indexOf(`${JSON.stringify(name)}:`);
    cells.sort((one, other) => placeOf(one) - placeOf(other));
  }
  return new Map(
    cells.map(([name, cell]) => [name, cell === null || typeof cell === 'string' ? cell : writeExact(cell)]),
  );
}

/** Reads a table's rows by number. It looks no further into the bytes than the last row asked for. */
export class TableRows {
  readonly count: number;
  /** The columns of the rows read so far, in the order met. */
  readonly columns = new Set<string>();
  readonly #jsonl: Uint8Array;
  readonly #starts = [0];
  readonly #shown = new Map<number, Row>();

  constructor({ jsonl, rows }: Pick<AnswerTable, 'jsonl' | 'rows'>) {
    this.#jsonl = jsonl;
    this.count = rows;
  }

  at(index: number): Row {
    const starts = this.#starts;
    while (starts.length < index + 2) starts.push(this.#jsonl.indexOf(NEWLINE, starts.at(-1)) + 1);
    const row = parseRow(utf8.decode(this.#jsonl.subarray(starts[index], starts[index + 1])));
    for (const column of row.keys()) this.columns.add(column);
    return row;
  }

  /** The same for rows on the screen, which are asked for at every scroll. */
  shownAt(index: number): Row {
    if (this.#shown.size > REMEMBERED_ROWS) this.#shown.clear();
    const row = this.#shown.get(index) ?? this.at(index);
    this.#shown.set(index, row);
    return row;
  }
}
