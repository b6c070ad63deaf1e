import { literal } from './bind.ts';
import { quoted } from './references.ts';

/** A value as text that goes back into its column unchanged. */
export type Cell = string | null;

export type ColumnKind = 'integer' | 'decimal' | 'float' | 'bit' | 'bytes' | 'timestamp' | 'enum' | 'long' | 'text';

export type TypedColumn = { name: string; kind: ColumnKind };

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

function cellOf(alias: string, column: TypedColumn): string {
  const value = columnOf(alias, column);
  switch (column.kind) {
    case 'float':
      // Printed as a FLOAT it would keep only six digits.
      return `${value} + 0e0`;
    case 'bit':
      return `${value} + 0`;
    case 'bytes':
      return `HEX(${value})`;
    case 'timestamp':
      // The session's offset changes with the seasons.
      return `UNIX_TIMESTAMP(${value})`;
    default:
      return value;
  }
}

/** The select list that reads these columns as cells. */
export function cellsOf(alias: string, columns: readonly TypedColumn[]): string {
  return columns.map((column) => cellOf(alias, column)).join(', ');
}

/** An expression that is the same for two rows only when these columns are, byte for byte. */
export function digestOf(alias: string, columns: readonly TypedColumn[]): string {
  const cells = columns.map((column) => `IFNULL(HEX(CAST(${cellOf(alias, column)} AS BINARY)), 'null')`);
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
      return Number(cell) ? `FROM_UNIXTIME(${literal(cell)} + 0.000000)` : "'0000-00-00 00:00:00'";
    default:
      return literal(cell);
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
