import type { LoggedStatement, Verdict } from '../../../shared/call/outcome.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { isCharsetClash, isUnkeepable } from '../database/databaseErrors.ts';
import type { Queryable, Sql } from '../database/sql.ts';
import { ReadSecrets } from '../secrets/readSecrets.ts';
import type { StoreConfig } from '../store/config.ts';
import { currentConfig } from '../store/currentConfig.ts';
import type { Store } from '../store/store.ts';
import { render, withWideTexts } from './bind.ts';
import { Catalog } from './catalog.ts';
import { LastStatement } from './lastStatement.ts';
import type { ModuleConnection, StatementResult } from './moduleConnection.ts';
import type { OnPart } from './resultRows.ts';
import type { SpareConnections } from './spareConnections.ts';
import { kindOf, reachesFiles, type StatementKind } from './statementKind.ts';
import { bareName } from './tableNames.ts';
import type { GivenRows } from './writeStatement.ts';

const LOGGED_STATEMENTS = 500;
const UNKEEPABLE = '. The column cannot keep a character of this text, such as an emoji: leave it out';
const KEPT_IDS = 20_000;
const LOGGED_CHARACTERS = 4000;

/** `given` holds the rows of a plain INSERT that Toolroom wrote itself. `onPart` takes a select's rows as they come. */
type Sending = { given?: GivenRows; onPart?: OnPart };

export type Statement = StatementKind & Sending & { sql: string };

/** Stands between a call and the database, to record its writes or to rehearse them. */
export type StatementRunner = {
  run(connection: ModuleConnection, statement: Statement): Promise<StatementResult>;
  /** These columns pick one tree or one ordered list of the table. */
  noteScope(table: string, columns: string[]): void;
};

/** Ends a call whatever its module does about it: after one of these, no statement runs. */
export class Halt extends Error {
  readonly verdict: Verdict;

  constructor(verdict: Verdict, message: string, cause?: unknown) {
    super(message, { cause });
    this.verdict = verdict;
  }
}

/** The statements of one module's run, for the console. */
export class StatementLog {
  readonly statements: LoggedStatement[] = [];
  count = 0;
  ms = 0;
}

/** One call's SQL: its connection and its log. */
export class Session implements Queryable {
  log = new StatementLog();
  readonly catalog: Catalog;
  /** Read once, so that the keys which a module gets are those which are hidden in what it gives back. */
  readonly config: StoreConfig;
  readonly secrets: ReadSecrets;
  /** Bare names of the tables that the module has marked as changed. */
  readonly changedTables = new Set<string>();
  /** The first ids that the database handed out, by which two runs of a call are compared. */
  readonly insertIds: number[] = [];
  /** The module's line that the next statements are logged under. */
  line = 0;
  halt: Halt | undefined;
  /** Gives each statement as it may be sent, or throws. */
  screen: ((catalog: Catalog, sql: string) => Promise<string>) | undefined;
  /** The module has begun a transaction and not ended it. */
  hasBegun = false;
  readonly #store: Store;
  readonly #spares: SpareConnections;
  readonly #runner: StatementRunner;
  #connection: Promise<ModuleConnection> | undefined;
  #isEnded = false;
  #isSending = false;
  /** A statement such as USE ran, whose effect outlasts a reset, so the connection is not used again. */
  #isTainted = false;
  /** Locks or a transaction may still be open. */
  #mayHoldLocks = false;
  readonly #last = new LastStatement();

  constructor(store: Store, spares: SpareConnections, runnerFor: (catalog: Catalog) => StatementRunner) {
    this.#store = store;
    this.#spares = spares;
    this.config = currentConfig(store);
    this.secrets = new ReadSecrets({ db: store.db, config: this.config });
    this.catalog = new Catalog(store, () => this.connect());
    this.#runner = runnerFor(this.catalog);
  }

  connect(): Promise<ModuleConnection> {
    if (this.#isEnded) return Promise.reject(new Refusal('cancelled', 'the call has ended'));
    this.#connection ??= this.#spares.take();
    return this.#connection;
  }

  /** The connection, if a statement has needed one. */
  async connected(): Promise<ModuleConnection | undefined> {
    return this.#connection?.catch(() => undefined);
  }

  async send(asked: string, { given, onPart }: Sending = {}): Promise<StatementResult> {
    if (this.halt) throw this.halt;
    const text = this.screen
      ? await this.screen(this.catalog, asked).catch((error: unknown) => {
          if (error instanceof Halt) this.halt = error;
          throw error;
        })
      : asked;
    const kind = kindOf(text);
    const connection = await this.connect();
    const sql = (await this.#last.answered(connection, given ? '' : text, kind.kind === 'read')) || text;
    const entry: LoggedStatement = { sql: sql.trim().slice(0, LOGGED_CHARACTERS), ms: 0, rows: 0, line: this.line };
    if (this.log.count++ < LOGGED_STATEMENTS) this.log.statements.push(entry);
    const started = performance.now();
    this.#isTainted ||= kind.kind === 'other';
    this.#mayHoldLocks ||= /^(begin|lock|set)$/.test(kind.kind);
    this.#isSending = true;
    try {
      if (!given && reachesFiles(sql)) throw new Refusal('denied', "a module cannot reach the database server's files");
      const result = await this.#runner.run(connection, { ...kind, sql, given, onPart }).catch((error: unknown) => {
        if (given || !isCharsetClash(error)) throw error;
        return this.#runner.run(connection, { ...kind, sql: withWideTexts(sql) });
      });
      if (/^(begin|commit|rollback|lock)$/.test(kind.kind)) this.hasBegun = kind.kind === 'begin';
      if (kind.kind === 'set') await connection.speakUnicode();
      this.#last.noteResult(text, result);
      if (result.insertId !== '0' && this.insertIds.length < KEPT_IDS) this.insertIds.push(Number(result.insertId));
      this.secrets.noteResult(sql, result.rows);
      for (const [, , message] of result.warnings) this.secrets.noteError(sql, message ?? '');
      entry.rows = result.rows.count || result.affectedRows;
      return result;
    } catch (error) {
      this.#last.noteError(error);
      if (error instanceof Halt) this.halt = error;
      if (error instanceof Error && isUnkeepable(error)) error.message += UNKEEPABLE;
      entry.error = messageOf(error);
      this.secrets.noteError(sql, entry.error);
      throw error;
    } finally {
      this.#isSending = false;
      if ('tables' in kind || kind.kind === 'other') this.catalog.forgetShapes();
      entry.ms = Math.round((performance.now() - started) * 100) / 100;
      this.log.ms += entry.ms;
    }
  }

  run(statement: Sql): Promise<StatementResult> {
    return this.send(render(statement, this.#store.db.nick));
  }

  /** Every value is text or null. */
  async rows<Row>(statement: Sql): Promise<Row[]> {
    return (await this.run(statement)).rows.toObjects() as Row[];
  }

  /** Tells an undo which columns pick one tree or one ordered list of this table, by its bare name. */
  noteScope(table: string, columns: string[]): void {
    this.#runner.noteScope(`${this.#store.db.nick}_${table}`, columns);
  }

  /** `ms_brand`, `{DBNICK}_brand` and `brand` all give `brand`. */
  bareName(table: string): string {
    return bareName(this.#store, table.replaceAll('`', '').trim().replace('{DBNICK}', this.#store.db.nick));
  }

  /** Stops whatever is still running, and gives the connection up. */
  async end(): Promise<void> {
    this.#isEnded = true;
    const connection = await this.connected();
    this.#connection = undefined;
    if (!connection) return;
    if (this.#isSending || connection.isBusy || !connection.isAlive || this.#isTainted) return connection.kill();
    const wiped = this.#spares.giveBack(connection);
    if (this.#mayHoldLocks) await wiped;
  }
}
