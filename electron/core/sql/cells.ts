import { isUtf8 } from 'node:buffer';
import { literal } from './bind.ts';
import { quoted } from './references.ts';

/** A value as text that goes back into its column unchanged. */
export type Cell = string | null;

export type ColumnKind = 'integer' | 'decimal' | 'float' | 'bit' | 'bytes' | 'timestamp' | 'enum' | 'long' | 'text';

export type TypedColumn = {
  name: string;
  kind: ColumnKind;
  /** Set where its printed text may not give the same bytes back: a character set other than UTF-8, or MySQL's `json`. */
  encoding?: string;
};

/** In a cell, the value's own bytes follow this in hex, or nothing if they cannot be read. No stored text can hold it. */
const BYTES_FOLLOW = '\udcff';
/** Two bytes that UTF-8 never uses, by which `cellOf` hands bytes to `decodeCell`. */
const [ONLY_BYTES, TEXT_THEN_BYTES] = [0xfe, 0xff];
/** The server's HEX() gives NULL for more than half a packet, so longer values are sent as they are. */
const LONGEST_HEX_BYTES = 100_000;

const KINDS: readonly (readonly [RegExp, ColumnKind])[] = [
  [/^(tiny|small|medium|big)?int\b/, 'integer'],
  [/^(decimal|double)/, 'decimal'],
  [/^float/, 'float'],
  [/^bit/, 'bit'],
  [/^timestamp/, 'timestamp'],
  [/^(enum|set)/, 'enum'],
  [/^\w*(binary|blob|geom|point|linestring|polygon|vector)/, 'bytes'],
  [/^(\w*text|json)/, 'long'],
];

export function kindOfType(type: string): ColumnKind {
  return KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? 'text';
}

/** Its cell is the value just as the server prints it, and as a module would pass it. */
export function isPrinted({ kind }: TypedColumn): boolean {
  return kind !== 'bit' && kind !== 'bytes' && kind !== 'timestamp';
}

/** It can be compared with a cell, cheaply and truly. */
export function isComparable({ kind }: TypedColumn): boolean {
  return kind !== 'long' && kind !== 'bytes' && kind !== 'float';
}

export function columnOf(alias: string, { name }: Pick<TypedColumn, 'name'>): string {
  return `${quoted(alias)}.${quoted(name)}`;
}

/** MySQL prints a decimal or a date inside JSON as it would a double or a string, and reads it back as one. */
function survivesPrinting(json: string): string {
  const values = `JSON_TABLE(JSON_EXTRACT(JSON_ARRAY(${json}), '$**.*', '$**[*]'), '$[*]' COLUMNS (toolroom_value JSON PATH '$'))`;
  return `CAST(CAST(${json} AS CHAR) AS JSON) = ${json} AND NOT EXISTS (SELECT 1 FROM ${values} AS toolroom_values
    WHERE JSON_TYPE(toolroom_value) IN ('DECIMAL', 'DATE', 'TIME', 'DATETIME', 'BLOB', 'BIT', 'OPAQUE'))`;
}

/** Binary functions give NULL past a packet's size, which must not pass for the value. */
function unlessCut(value: string, bytes: string): string {
  return `IF(${value} IS NULL, NULL, IFNULL(${bytes}, X'FF'))`;
}

function encodedCell(value: string, encoding: string): string {
  const text = `CONVERT(${value} USING utf8mb4)`;
  const [printed, stored] = [`CAST(${text} AS BINARY)`, `CAST(${value} AS BINARY)`];
  if (encoding === 'json') return unlessCut(value, `CONCAT(${printed}, IF(${survivesPrinting(value)}, '', X'FF'))`);
  const isSame = `CAST(CONVERT(${text} USING ${encoding}) AS BINARY) = ${stored}`;
  return unlessCut(value, `IF(${isSame}, ${printed}, CONCAT(${printed}, X'FF', ${stored}))`);
}

function cellOf(alias: string, column: TypedColumn): string {
  const value = columnOf(alias, column);
  switch (column.kind) {
    case 'float':
      // Printed as a FLOAT it would keep only six digits.
      return `${value} + 0e0`;
    case 'bit':
      return `${value} + 0`;
    case 'bytes':
      return `IF(LENGTH(${value}) > ${LONGEST_HEX_BYTES}, IFNULL(CONCAT(X'FE', ${value}), X'FF'), HEX(${value}))`;
    case 'timestamp':
      // The session's offset changes with the seasons.
      return `UNIX_TIMESTAMP(${value})`;
    default:
      return column.encoding ? encodedCell(value, column.encoding) : value;
  }
}

/** The cell for what the server has sent. A UTF-8 column may hold bytes that are not UTF-8, such as half of an emoji. */
export function decodeCell(sent: Buffer): string {
  const hexFrom = (start: number): string => sent.toString('hex', start).toUpperCase();
  if (sent[0] === ONLY_BYTES) return hexFrom(1);
  const text = sent.toString();
  if (!text.includes('\ufffd') || isUtf8(sent)) return text;
  const at = sent.indexOf(TEXT_THEN_BYTES);
  return (at < 0 ? text : sent.toString('utf8', 0, at)) + BYTES_FOLLOW + hexFrom(at + 1);
}

/** A cell as people read it. */
export function textOfCell(cell: string): string {
  return cell.split(BYTES_FOLLOW, 1)[0] ?? '';
}

/** Writing it back would not give the same value. */
export function isInexact(cell: Cell): boolean {
  return cell?.endsWith(BYTES_FOLLOW) ?? false;
}

/** The select list that reads these columns as cells. */
export function cellsOf(alias: string, columns: readonly TypedColumn[]): string {
  return columns.map((column) => cellOf(alias, column)).join(', ');
}

/** An expression that is the same for two rows only when these columns are, byte for byte. */
export function digestOf(alias: string, columns: readonly TypedColumn[]): string {
  const cells = columns.map((column) => `IFNULL(SHA2(CAST(${cellOf(alias, column)} AS BINARY), 224), 'null')`);
  return `SHA2(CONCAT_WS(',', ${cells}), 224)`;
}

export function cellLiteral({ kind }: TypedColumn, cell: Cell): string {
  if (cell === null) return 'NULL';
  switch (kind) {
    case 'integer':
    case 'decimal':
    case 'float':
    case 'bit':
      // A key that a person typed may be anything.
      return /^-?[\d.]+(e[-+]?\d+)?$/.test(cell) ? cell : literal(cell);
    case 'bytes':
      return literal(Buffer.from(cell, 'hex'));
    case 'timestamp':
      return Number(cell) ? `FROM_UNIXTIME(CAST(${literal(cell)} AS DECIMAL(20, 6)))` : "'0000-00-00 00:00:00'";
    default: {
      const [text = '', bytes] = cell.split(BYTES_FOLLOW);
      return literal(bytes ? Buffer.from(bytes, 'hex') : text);
    }
  }
}

function isRun(cells: readonly Cell[]): boolean {
  const first = Number(cells[0]);
  return Number.isSafeInteger(first + cells.length) && cells.every((cell, at) => Number(cell) === first + at);
}

/** True for just the rows with these keys, which hold no NULL. A key is the first cells of its list. */
export function hasKeys(alias: string, columns: readonly TypedColumn[], keys: readonly (readonly Cell[])[]): string {
  const names = columns.map((column) => columnOf(alias, column));
  const values = (key: readonly Cell[]): string[] => columns.map((column, at) => cellLiteral(column, key[at] ?? null));
  const [first, last] = [keys[0], keys.at(-1)];
  if (!first || !last) return 'FALSE';
  if (keys.length === 1)
    return values(first)
      .map((value, at) => `${names[at]} = ${value}`)
      .join(' AND ');
  if (columns.length > 1) return `(${names}) IN (${keys.map((key) => `(${values(key)})`)})`;
  return columns[0]?.kind === 'integer' && isRun(keys.map(([cell = null]) => cell))
    ? `${names} BETWEEN ${values(first)} AND ${values(last)}`
    : `${names} IN (${keys.map(values)})`;
}

const MOST_VALUES = 20_000;

/** Gathers rows that have no key into a condition that is true for them, and for any others that look like them. */
export class LookAlikes {
  isEmpty = true;
  readonly #seen: { column: TypedColumn; cells: Set<Cell> }[];

  constructor(columns: readonly TypedColumn[]) {
    this.#seen = columns.map((column) => ({ column, cells: new Set() }));
  }

  add(rows: readonly (readonly Cell[])[]): this {
    this.isEmpty &&= rows.length === 0;
    this.#seen.forEach(({ cells }, at) => {
      for (const row of rows) if (cells.size <= MOST_VALUES) cells.add(row[at] ?? null);
    });
    return this;
  }

  condition(alias: string): string {
    if (this.isEmpty) return 'FALSE';
    const telling = this.#seen.filter(({ column, cells }) => isComparable(column) && cells.size <= MOST_VALUES);
    const terms = telling.map(({ column, cells }) => {
      const name = columnOf(alias, column);
      const values = [...cells].map((cell) => cellLiteral(column, cell));
      return cells.has(null) ? `(${name} IN (${values}) OR ${name} IS NULL)` : `${name} IN (${values})`;
    });
    return terms.join(' AND ') || 'TRUE';
  }
}
