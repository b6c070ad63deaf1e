import { type Cell, cellLiteral, cellsOf, columnOf, type TypedColumn } from './cells.ts';
import { sendWithLongValues } from './longValues.ts';
import type { ModuleConnection, StatementResult } from './moduleConnection.ts';
import { quoted } from './references.ts';
import type { ShapeColumn, TableShape, UniqueKey } from './tableShape.ts';

/** Well under the smallest `max_allowed_packet` in use. */
export const STATEMENT_CHARACTERS = 250_000;
/** Numbers a stage's rows from 1, in the order of their arrival. */
export const PLACE = 'toolroom_place';

let stages = 0;

/** Rows as lists for VALUES, each short enough for one statement. */
export function* valueLists<Row>(
  rows: Iterable<Row>,
  valuesOf: (row: Row) => string,
  mostCharacters = STATEMENT_CHARACTERS,
): Generator<[string, Row[]]> {
  let [values, listed, characters]: [string[], Row[], number] = [[], [], 0];
  for (const row of rows) {
    const text = valuesOf(row);
    values.push(text);
    listed.push(row);
    characters += text.length + 3;
    if (characters < mostCharacters) continue;
    yield [`(${values.join('),(')})`, listed];
    [values, listed, characters] = [[], [], 0];
  }
  if (listed.length > 0) yield [`(${values.join('),(')})`, listed];
}

export function namesOf(columns: readonly TypedColumn[]): string {
  return columns.map(({ name }) => quoted(name)).join(', ');
}

export function literalsOf(columns: readonly TypedColumn[]): (row: readonly Cell[]) => string {
  return (row) => columns.map((column, at) => cellLiteral(column, row[at] ?? null)).join();
}

function indexed(value: string, prefixLength: number): string {
  return prefixLength ? `LEFT(${value}, ${prefixLength})` : value;
}

/**
 * A temporary table with a table's column types and defaults, and none of its keys. What is put in comes out as the
 * table would store it.
 */
export class Stage {
  readonly name = `toolroom_stage_${stages++}`;
  readonly #connection: ModuleConnection;
  readonly #shape: TableShape;
  readonly #alias: string;
  readonly #columns: readonly ShapeColumn[];

  /** `alias` is the name under which the table is locked. */
  private constructor(connection: ModuleConnection, shape: TableShape, alias: string, columns: readonly ShapeColumn[]) {
    this.#columns = columns;
    this.#connection = connection;
    this.#shape = shape;
    this.#alias = alias;
  }

  /** The columns that are `filledLater`, by the server or by a trigger, take NULL and have no default. */
  static async create(
    connection: ModuleConnection,
    { shape, alias }: { shape: TableShape; alias: string },
    columns: readonly ShapeColumn[],
    filledLater: readonly ShapeColumn[] = [],
  ): Promise<Stage> {
    const stage = new Stage(connection, shape, alias, columns);
    const open = columns
      .filter((column) => column === shape.auto || filledLater.includes(column))
      .map(({ name, type, collation }) => `${quoted(name)} ${type} ${collation ? `COLLATE ${collation}` : ''} NULL`);
    const engine = shape.engine === 'MyISAM' ? 'ENGINE = MyISAM' : '';
    await connection.whileWritable(() =>
      connection.send(
        `CREATE TEMPORARY TABLE ${stage.name} (${[`${PLACE} SERIAL`, ...open]}) ${engine}
        SELECT ${namesOf(columns)} FROM ${quoted(shape.name)} AS ${quoted(alias)} LIMIT 0`,
      ),
    );
    return stage;
  }

  /** Runs an INSERT into the stage. The module's LAST_INSERT_ID() stays as it was. */
  async fill(insert: string): Promise<StatementResult> {
    const [[lastId] = []] = await this.#connection.cells('SELECT LAST_INSERT_ID()');
    try {
      return await this.#connection.send(insert);
    } finally {
      await this.#connection.send(`DO LAST_INSERT_ID(${lastId})`);
    }
  }

  /** Each row's place is its index plus one. */
  async add(columns: readonly TypedColumn[], rows: readonly (readonly Cell[])[]): Promise<void> {
    const literals = literalsOf(columns);
    for (const [list] of valueLists(rows.entries(), ([at, row]) => `${at + 1},${literals(row)}`))
      await sendWithLongValues(
        this.#connection,
        `INSERT IGNORE INTO ${this.name} (${PLACE}, ${namesOf(columns)}) VALUES ${list}`,
      );
  }

  read(columns: readonly TypedColumn[], where = 'TRUE'): Promise<Cell[][]> {
    return this.#connection.cells(
      `SELECT ${cellsOf(this.name, columns)} FROM ${this.name} WHERE ${where} ORDER BY ${PLACE}`,
    );
  }

  /** How many staged rows have this unique key in common with an earlier one. */
  async repeats(unique: UniqueKey): Promise<number> {
    const values = unique.map(({ column, length }) => indexed(quoted(column.name), length));
    const [[count] = []] = await this.#connection.cells(
      `SELECT COUNT(*) - COUNT(DISTINCT ${values}) FROM ${this.name} WHERE ${values.map((value) => `${value} IS NOT NULL`).join(' AND ')}`,
    );
    return Number(count);
  }

  /**
   * The table's rows that share this unique key with a staged row: that row's place, then these cells of theirs, then
   * `values`. In those, `stagedName` gives a staged column, and a bare name is the table's.
   */
  collisions(
    unique: UniqueKey,
    columns: readonly TypedColumn[],
    where = 'TRUE',
    values: readonly string[] = [],
    lock = '',
  ): Promise<Cell[][]> {
    const renamed = this.#columns.map((column) => `${quoted(column.name)} AS ${this.stagedName(column)}`);
    const equal = unique.map(({ column, length }) =>
      [columnOf(this.#alias, column), this.stagedName(column)].map((value) => indexed(value, length)).join(' = '),
    );
    return this.#connection.cells(
      `SELECT ${[PLACE, cellsOf(this.#alias, columns), ...values].filter(Boolean)} FROM (SELECT ${PLACE}, ${renamed} FROM ${this.name} WHERE ${where}) AS toolroom_rows
      JOIN ${quoted(this.#shape.name)} AS ${quoted(this.#alias)} ON ${equal.join(' AND ')} ${lock}`,
    );
  }

  stagedName(column: ShapeColumn): string {
    return `toolroom_${this.#columns.indexOf(column)}`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#connection.isAlive)
      await this.#connection.whileWritable(() => this.#connection.send(`DROP TEMPORARY TABLE ${this.name}`));
  }
}

/**
 * The two tables of an UPDATE that sets these columns of `target` from `source`. MySQL 8.4 gives every row of a MyISAM
 * table the last row's BIT value unless the target is read first.
 */
export function updateJoin(target: string, source: string, set: readonly (TypedColumn | undefined)[]): string {
  return set.some((column) => column?.kind === 'bit')
    ? `${target} STRAIGHT_JOIN ${source}`
    : `${source} JOIN ${target}`;
}
