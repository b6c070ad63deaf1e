import { isUtf8 } from 'node:buffer';
import type { FieldPacket } from 'mysql2';

/** The key under which bytes that are not UTF-8 cross the bridge to PHP. */
export const BYTES_KEY = '$base64';
const BIT_TYPE = 16;
const CHUNK_CHARACTERS = 64 * 1024;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that JSON escapes.
const NEEDS_ESCAPE = /["\\\u0000-\u001f]/;

export type RawCell = string | Buffer | null;

/** A result's rows, gathered as the JSON list that PHP will decode, so that no row outlives its arrival. */
export class ResultRows {
  readonly fields: readonly FieldPacket[];
  count = 0;
  bytes = 0;
  hasBytes = false;
  /** The first row as a JSON object, and its values by position as a JSON list. */
  first = '[]';
  firstValues = '[]';
  /** Each row by position, kept only where columns share a name. */
  readonly byPosition: string[] = [];
  readonly #keys: readonly (readonly [column: number, prefix: string])[];
  readonly #chunks: Buffer[] = [];
  #open = '[';

  constructor(fields: readonly FieldPacket[]) {
    this.fields = fields;
    // Of columns that share a name the last one wins, as in PHP.
    const columns = new Map(fields.map((field, column) => [field.name, column]));
    this.#keys = [...columns].map(([name, column], at) => [column, `${at === 0 ? '{' : ','}${JSON.stringify(name)}:`]);
  }

  add(cells: readonly RawCell[]): void {
    let row = '';
    for (const [column, prefix] of this.#keys) row += prefix + this.#json(cells[column] ?? null, column);
    if (this.#keys.length < cells.length) this.byPosition.push(this.#list(cells));
    if (this.count++ === 0) {
      this.first = `${row}}`;
      this.firstValues = this.#list(cells);
      this.#open += this.first;
    } else this.#open += `,${row}}`;
    if (this.#open.length < CHUNK_CHARACTERS) return;
    const chunk = Buffer.from(this.#open);
    this.#chunks.push(chunk);
    this.bytes += chunk.length;
    this.#open = '';
  }

  /** Text when it is short; otherwise bytes with a buffer of their own, which can be handed to the worker. */
  toList(): string | Buffer {
    return this.#chunks.length === 0
      ? `${this.#open}]`
      : Buffer.concat([...this.#chunks, Buffer.from(`${this.#open}]`)]);
  }

  #list(cells: readonly RawCell[]): string {
    return `[${cells.map((cell, column) => this.#json(cell, column))}]`;
  }

  #json(cell: RawCell, column: number): string {
    if (cell === null) return 'null';
    if (typeof cell === 'string') return NEEDS_ESCAPE.test(cell) ? JSON.stringify(cell) : `"${cell}"`;
    if (this.fields[column]?.columnType === BIT_TYPE) return `"${BigInt(`0x0${cell.toString('hex')}`)}"`;
    if (isUtf8(cell)) return JSON.stringify(cell.toString());
    this.hasBytes = true;
    return JSON.stringify({ [BYTES_KEY]: cell.toString('base64') });
  }
}
