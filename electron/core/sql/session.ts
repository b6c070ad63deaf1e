import type { LoggedStatement } from '../../../shared/call/outcome.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import type { Queryable, Sql } from '../store/sql.ts';
import type { Store } from '../store/store.ts';
import { render } from './bind.ts';
import type { ConnectionStock } from './connectionStock.ts';
import type { ModuleConnection, StatementResult } from './moduleConnection.ts';
import { kindOf, reachesFiles, type StatementKind } from './statementKind.ts';

const LOGGED_STATEMENTS = 500;
const LOGGED_CHARACTERS = 4000;

/** Stands between a rehearsed call and the database. */
export type StatementGuard = (
  connection: ModuleConnection,
  sql: string,
  kind: StatementKind,
) => Promise<StatementResult>;

/** One call's SQL: its connection, its log, and the tables that it changed. */
export class Session implements Queryable {
  readonly statements: LoggedStatement[] = [];
  /** Bare names. */
  readonly changedTables = new Set<string>();
  count = 0;
  ms = 0;
  /** The module's line that the next statements are logged under. */
  line = 0;
  guard: StatementGuard = (connection, sql) => connection.send(sql);
  readonly #store: Store;
  readonly #stock: ConnectionStock;
  readonly #temporary = new Set<string>();
  #connection: Promise<ModuleConnection> | undefined;
  #isEnded = false;
  /** A statement ran whose traces a wipe may not remove, such as USE. */
  #isTainted = false;
  /** Locks or a transaction may still be open. */
  #mayHoldLocks = false;

  constructor(store: Store, stock: ConnectionStock) {
    this.#store = store;
    this.#stock = stock;
  }

  connect(): Promise<ModuleConnection> {
    if (this.#isEnded) return Promise.reject(new Refusal('cancelled', 'the call has ended'));
    this.#connection ??= this.#stock.take();
    return this.#connection;
  }

  async send(sql: string): Promise<StatementResult> {
    const kind = kindOf(sql);
    const connection = await this.connect();
    const entry: LoggedStatement = { sql: sql.trim().slice(0, LOGGED_CHARACTERS), ms: 0, rows: 0, line: this.line };
    if (this.count++ < LOGGED_STATEMENTS) this.statements.push(entry);
    const started = performance.now();
    // Until it is known to have changed nothing: MyISAM keeps the part of a write that came before its failure.
    let hasChanged = true;
    try {
      if (reachesFiles(sql)) throw new Refusal('denied', "a module cannot reach the database server's files");
      const result = await this.guard(connection, sql, kind);
      entry.rows = result.rows.count || result.affectedRows;
      hasChanged = kind.kind !== 'write' || entry.rows > 0;
      return result;
    } catch (error) {
      entry.error = messageOf(error);
      throw error;
    } finally {
      this.#note(kind, hasChanged);
      entry.ms = Math.round((performance.now() - started) * 100) / 100;
      this.ms += entry.ms;
    }
  }

  run(statement: Sql): Promise<StatementResult> {
    return this.send(render(statement, this.#store.db.nick));
  }

  /** Every value is text or null. */
  async rows<Row>(statement: Sql): Promise<Row[]> {
    return JSON.parse((await this.run(statement)).rows.toList().toString());
  }

  /** `ms_brand`, `{DBNICK}_brand` and `brand` all give `brand`. */
  bareName(table: string): string {
    const name = table.replaceAll('`', '').trim().replace('{DBNICK}', this.#store.db.nick);
    const prefix = `${this.#store.db.nick}_`;
    return name.startsWith(prefix) ? name.slice(prefix.length) : name;
  }

  /** Stops whatever is still running, and gives the connection up. */
  async end(): Promise<void> {
    this.#isEnded = true;
    const connection = await this.#connection?.catch(() => undefined);
    this.#connection = undefined;
    if (!connection) return;
    if (connection.isBusy || !connection.isAlive || this.#isTainted) return connection.kill();
    const wiped = this.#stock.giveBack(connection);
    if (this.#mayHoldLocks) await wiped;
  }

  #note(statement: StatementKind, hasChanged: boolean): void {
    if (statement.kind === 'other') this.#isTainted = true;
    if (statement.kind === 'begin' || statement.kind === 'lock' || statement.kind === 'set') this.#mayHoldLocks = true;
    if (!('tables' in statement)) return;
    for (const table of statement.tables) {
      if (statement.kind === 'create_temporary') this.#temporary.add(table);
      else if (statement.kind === 'drop_temporary') this.#temporary.delete(table);
      else if (hasChanged && !this.#temporary.has(table))
        this.changedTables.add(this.bareName(table.replace(/.*\./, '')));
    }
  }
}
