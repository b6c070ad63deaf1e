import { once } from 'es-toolkit';
import { sql } from '../database/sql.ts';
import { readForeignKeys } from '../schema/foreignKeys.ts';
import { readLinks } from '../schema/links.ts';
import { readSchema } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { withBitsAsNumbers } from './bits.ts';
import { hasWrite, unknownCalls } from './functions.ts';
import type { ModuleConnection } from './moduleConnection.ts';
import { edited, quoted, type Reference, referencesOf } from './references.ts';
import { readShape, type TableShape } from './tableShape.ts';
import { keyword, splitsOddly, tokensOf } from './tokens.ts';
import { readTriggers, seesTriggers, type Trigger } from './triggers.ts';
import { parseWrite, type WriteStatement } from './writeStatement.ts';

export type StoredFunction = { name: string; mayWrite: boolean };

/** MariaDB's sequences move on for good. */
const SEQUENCE_FUNCTIONS = ['nextval', 'setval'];
const NOT_A_VIEW_MS = 60_000;
const KEPT_NAMES = 2000;
/** A statement without these words reads no view, so a long list of VALUES need not be tokenized again. */
const NAMES_TABLES = /\bFROM\b|(?<!KEY )\bUPDATE\b/i;

/** Names that were found not to be views, each with the time until which the database is not asked again. */
const knownTables = new WeakMap<Store, Map<string, number>>();

/** On MySQL this word is never a clause, and may be any name. */
function withReturningQuoted(statement: string): string {
  const words = /returning/i.test(statement) ? [...tokensOf(statement)] : [];
  const names = words.filter((token) => token.depth === 0 && keyword(token) === 'RETURNING');
  return edited(
    statement,
    names.map((token) => ({ ...token, text: quoted(token.text) })),
  );
}

/** What the database says of its tables, asked at most once in a call. */
export class Catalog {
  readonly foreignKeys = once(() => readForeignKeys(this.#store.db));
  readonly schema = once(() => readSchema(this.#store.db));
  readonly links = once(async () => readLinks(this.#store, await this.schema()));
  readonly storedFunctions = once(async (): Promise<StoredFunction[]> => {
    const rows = await this.#store.db.rows<{ name: string; body: string | null }>(sql`
      SELECT LOWER(routine_name) AS name, routine_definition AS body FROM information_schema.routines
      WHERE routine_type = 'FUNCTION' AND routine_schema <> 'sys'`);
    const callsAnother = (body: string): boolean =>
      unknownCalls(body).some(
        (called) => SEQUENCE_FUNCTIONS.includes(called) || rows.some(({ name }) => name === called),
      );
    // A login may be kept from reading a function's body.
    return rows.map(({ name, body }) => ({
      name,
      mayWrite: !body || splitsOddly(body) || hasWrite(body) || callsAnother(body),
    }));
  });
  readonly #store: Store;
  readonly #connect: () => Promise<ModuleConnection>;
  readonly #triggers = new Map<string, Trigger[]>();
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
    this.#triggers.clear();
  }

  /** A writing statement in its parts, as it should be sent. */
  async parse(statement: string, storedCalls: string[] = []): Promise<WriteStatement | undefined> {
    const write = parseWrite((await this.#connect()).isMariaDb ? statement : withReturningQuoted(statement));
    if (!write) return undefined;
    const shapes: TableShape[] = [];
    for (const reference of write.references.filter(({ isOuter }) => isOuter)) {
      const shape = await this.shapeOf(reference);
      if (shape) shapes.push(shape);
    }
    const fitted = withBitsAsNumbers(write, shapes);
    const parsed = fitted === write.sql ? write : parseWrite(fitted);
    return parsed && { ...parsed, storedCalls };
  }

  /** The stored functions that a statement calls, by itself or through the views that it names. */
  async calledFunctions(statement: string, seenViews = new Set<string>()): Promise<StoredFunction[]> {
    const called = await this.#calledIn(statement);
    if (!NAMES_TABLES.test(statement)) return called;
    const known = knownTables.get(this.#store) ?? new Map<string, number>();
    if (known.size > KEPT_NAMES) known.clear();
    knownTables.set(this.#store, known);
    for (const { database = this.#store.address.database ?? '', table } of referencesOf([...tokensOf(statement)])) {
      const name = `${database}.${table}`;
      if ((known.get(name) ?? 0) > Date.now() || seenViews.has(name)) continue;
      const view = await this.#store.db.first<{ body: string }>(sql`
        SELECT view_definition AS body FROM information_schema.views WHERE table_schema = ${database} AND table_name = ${table}`);
      if (!view) known.set(name, Date.now() + NOT_A_VIEW_MS);
      // A login may be kept from reading a view's definition, which may then call any function.
      else
        called.push(
          ...(await (view.body ? this.calledFunctions(view.body, seenViews.add(name)) : this.storedFunctions())),
        );
    }
    return called;
  }

  async triggersOf(table: string): Promise<Trigger[]> {
    const triggers = this.#triggers.get(table) ?? (await readTriggers(this.#store, table));
    this.#triggers.set(table, triggers);
    return triggers;
  }

  seesTriggers(table: string): Promise<boolean> {
    return seesTriggers(this.#store, table);
  }

  async #calledIn(statement: string): Promise<StoredFunction[]> {
    const called = unknownCalls(statement);
    if (called.length === 0) return [];
    const sequences = SEQUENCE_FUNCTIONS.map((name) => ({ name, mayWrite: true }));
    return [...sequences, ...(await this.storedFunctions())].filter(({ name }) => called.includes(name));
  }
}
