import { once } from 'es-toolkit';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { withBitsAsNumbers } from './bits.ts';
import { readForeignKeys } from './foreignKeys.ts';
import { unknownCalls } from './functions.ts';
import type { ModuleConnection } from './moduleConnection.ts';
import type { Reference } from './references.ts';
import { readShape, type TableShape } from './tableShape.ts';
import { parseWrite, type WriteStatement } from './writeStatement.ts';

export type StoredFunction = { name: string; mayWrite: boolean };

/** What the database says of its tables, asked at most once in a call. */
export class Catalog {
  readonly foreignKeys = once(() => readForeignKeys(this.#store.db));
  readonly storedFunctions = once(async (): Promise<StoredFunction[]> => {
    const rows = await this.#store.db.rows<{ name: string; body: string | null }>(sql`
      SELECT LOWER(routine_name) AS name, routine_definition AS body FROM information_schema.routines
      WHERE routine_type = 'FUNCTION' AND routine_schema <> 'sys'`);
    const callsAnother = (body: string): boolean =>
      unknownCalls(body).some((called) => rows.some(({ name }) => name === called));
    // A login may be kept from reading a function's body.
    return rows.map(({ name, body }) => ({
      name,
      mayWrite: !body || /\b(INSERT|REPLACE|UPDATE|DELETE|CALL)\s+[^\s(]/i.test(body) || callsAnother(body),
    }));
  });
  readonly #store: Store;
  readonly #connect: () => Promise<ModuleConnection>;
  readonly #shapes = new Map<string, TableShape | undefined>();

  constructor(store: Store, connect: () => Promise<ModuleConnection>) {
    this.#store = store;
    this.#connect = connect;
  }

  isLocal({ database }: Pick<Reference, 'database'>): boolean {
    return database === undefined || database === this.#store.address.database;
  }

  /** Undefined for a table that does not exist, or that lies in another database. */
  readonly shapeOf = async (reference: { database?: string; table: string }): Promise<TableShape | undefined> => {
    if (!this.isLocal({ database: reference.database })) return undefined;
    const { table } = reference;
    if (!this.#shapes.has(table)) this.#shapes.set(table, await readShape(await this.#connect(), table));
    return this.#shapes.get(table);
  };

  /** After a statement that may have defined or dropped a table. */
  forgetShapes(): void {
    this.#shapes.clear();
  }

  /** A writing statement in its parts, as it should be sent. */
  async parse(statement: string): Promise<WriteStatement | undefined> {
    const write = parseWrite(statement);
    const shapes: TableShape[] = [];
    for (const reference of write?.references.filter(({ isOuter }) => isOuter) ?? []) {
      const shape = await this.shapeOf(reference);
      if (shape) shapes.push(shape);
    }
    const fitted = write && withBitsAsNumbers(write, shapes);
    return fitted && fitted !== statement ? parseWrite(fitted) : write;
  }

  async calledFunctions(statement: string): Promise<StoredFunction[]> {
    const called = unknownCalls(statement);
    return called.length === 0 ? [] : (await this.storedFunctions()).filter(({ name }) => called.includes(name));
  }

  /** The names of a table's triggers. */
  async triggersOf(table: string): Promise<string[]> {
    const rows = await this.#store.db.rows<{ name: string }>(sql`
      SELECT trigger_name AS name FROM information_schema.triggers WHERE event_object_schema = DATABASE() AND event_object_table = ${table}`);
    return rows.map(({ name }) => name);
  }
}
