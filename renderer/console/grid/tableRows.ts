import { isExactObject, parseExact, writeExact } from '../../../shared/exactJson.ts';
import type { AnswerTable } from '../../../shared/outcome.ts';

/** Each value as the text that is shown. A column that the row lacks is absent. */
export type Row = Map<string, string | null>;

const NEWLINE = 10;
const BARE_NUMBER = /(?:":|[[,]|^)\s*-?\d/;
const utf8 = new TextDecoder();

function parseRow(line: string): Row {
  // The native parser is many times faster, and only a bare number could lose a digit in it.
  const value = BARE_NUMBER.test(line) ? parseExact(line) : JSON.parse(line);
  const cells = isExactObject(value) || Array.isArray(value) ? Object.entries(value) : [['value', value] as const];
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
}
