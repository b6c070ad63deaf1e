import { isUtf8 } from 'node:buffer';
import { zipObject } from 'es-toolkit';
import type { FieldPacket } from 'mysql2';

/** The key under which bytes that are not UTF-8 cross the bridge to PHP. */
export const BYTES_KEY = '$base64';
const BIT_TYPE = 16;
const CHUNK_BYTES = 64 * 1024;
const COMMA = Buffer.from(',');

export type RawCell = string | Buffer | null;

type JsonCell = string | null | { [BYTES_KEY]: string };

/** Some of a result's rows as a JSON list, from row number `from` on. */
export type RowsPart = { names: string[]; from: number; json: string | Buffer; hasBytes: boolean };

export type OnPart = (part: RowsPart) => void;

/** A result's rows, gathered as the JSON that PHP will decode: a list of cells for each. Few rows outlive their arrival. */
export class ResultRows {
  readonly fields: readonly FieldPacket[];
  readonly names: string[];
  count = 0;
  /** About as many as the rows take with their names. */
  bytes = 0;
  hasBytes = false;
  first: JsonCell[] = [];
  readonly #frameBytes: number;
  readonly #onPart: OnPart | undefined;
  readonly #chunks: Buffer[] = [];
  #chunkedBytes = 0;
  #open: JsonCell[][] = [];

  /** `onPart` is given the rows as they come, but for the last ones. */
  constructor(fields: readonly FieldPacket[], onPart?: OnPart) {
    this.fields = fields;
    this.#onPart = onPart;
    this.names = fields.map(({ name }) => name);
    this.#frameBytes = this.names.join('":"","').length;
  }

  get isLarge(): boolean {
    return this.#chunks.length > 0;
  }

  add(cells: readonly RawCell[]): void {
    if (this.bytes - this.#chunkedBytes >= CHUNK_BYTES) this.#closeChunk();
    const row = cells.map((cell, column) => {
      this.bytes += cell?.length ?? 0;
      return typeof cell === 'string' || cell === null ? cell : this.#fromBytes(cell, column);
    });
    this.bytes += this.#frameBytes;
    if (this.count++ === 0) this.first = row;
    this.#open.push(row);
  }

  /** Text when it is short, and otherwise bytes. */
  toJson(): string | Buffer {
    const open = JSON.stringify(this.#open);
    if (!this.isLarge) return open;
    const closed = this.#chunks.flatMap((chunk) => [chunk.subarray(1, -1), COMMA]);
    return Buffer.concat([Buffer.from('['), ...closed, Buffer.from(open.slice(1))]);
  }

  /** The rows that `onPart` has not been given. */
  lastPart(): RowsPart {
    return this.#onPart ? this.#partOf(JSON.stringify(this.#open)) : { ...this.#partOf(this.toJson()), from: 0 };
  }

  toLists(): JsonCell[][] {
    return JSON.parse(this.toJson().toString());
  }

  toObjects(): Record<string, JsonCell>[] {
    return this.toLists().map((cells) => zipObject(this.names, cells));
  }

  #partOf(json: string | Buffer): RowsPart {
    return { names: this.names, from: this.count - this.#open.length, json, hasBytes: this.hasBytes };
  }

  #closeChunk(): void {
    const chunk = Buffer.from(JSON.stringify(this.#open));
    this.#chunks.push(chunk);
    this.#onPart?.(this.#partOf(chunk));
    this.#chunkedBytes = this.bytes;
    this.#open = [];
  }

  #fromBytes(cell: Buffer, column: number): JsonCell {
    if (this.fields[column]?.columnType === BIT_TYPE) return String(BigInt(`0x0${cell.toString('hex')}`));
    if (isUtf8(cell)) return cell.toString();
    this.hasBytes = true;
    return { [BYTES_KEY]: cell.toString('base64') };
  }
}
