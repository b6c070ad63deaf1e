import type { RehearsedTable } from '../../../shared/call/outcome.ts';
import type { ModuleConnection, StatementResult } from '../sql/moduleConnection.ts';
import type { Session } from '../sql/session.ts';
import type { StatementKind } from '../sql/statementKind.ts';
import { sqlErrorNumber } from '../store/databaseErrors.ts';
import type { Locker } from '../store/locks.ts';
import type { Store } from '../store/store.ts';
import { differenceOf } from './differences.ts';
import { Obstacle } from './obstacle.ts';
import { pretendLocker } from './pretendLocker.ts';
import { columnsOf, definitionOf, quoted, whileWritable } from './probe.ts';
import { requireHarmlessSet, requireSelfContained } from './screening.ts';
import { castShadow, refill, type Shadow, setAside } from './shadow.ts';

const READ_ONLY_ERROR = 1792;
const REOPEN_ERROR = 1137;
const NOTHING = 'DO 0';

/**
 * Keeps a call from writing. Its session is READ ONLY, so the database itself refuses any real write; a table about to
 * be written is first hidden behind a temporary copy.
 */
export class Rehearser {
  readonly locker: Locker;
  /** Once set it stays, even if the module catches the exception. */
  obstacle: string | undefined;
  readonly #store: Store;
  readonly #session: Session;
  readonly #shadows = new Map<string, Shadow>();
  /** Tables that are known to be temporary, with whether their engine undoes a rollback. */
  readonly #writable = new Map<string, { isTransactional: boolean }>();
  /** While a transaction is open: each written table's rows from before it. No copy can be made inside a real one. */
  #undo: Map<string, { copy: string; columns: string[] }> | undefined;
  #copies = 0;
  #connection: ModuleConnection | undefined;

  constructor(store: Store, session: Session) {
    this.#store = store;
    this.#session = session;
    this.locker = pretendLocker(store);
    session.guard = (connection, sql, kind) => this.#guard(connection, sql, kind);
  }

  /** Rolls back what the module left open, as the end of a real call does. False if the connection is lost. */
  async endModule(): Promise<boolean> {
    if (this.#connection?.isAlive) await this.#rollBack(this.#connection);
    return this.#connection?.isAlive ?? true;
  }

  async differences(skipped: ReadonlySet<string>, withRows: boolean): Promise<RehearsedTable[]> {
    const tables: RehearsedTable[] = [];
    for (const [name, shadow] of this.#shadows) {
      const table = this.#session.bareName(name);
      if (skipped.has(table) || !this.#connection) continue;
      const { rows, ...counts } = await differenceOf(this.#connection, shadow);
      if (counts.added + counts.changed + counts.removed > 0)
        tables.push({ table, ...counts, ...(withRows && { rows }) });
    }
    return tables;
  }

  async #guard(connection: ModuleConnection, sql: string, kind: StatementKind): Promise<StatementResult> {
    try {
      if (this.obstacle) throw new Obstacle(this.obstacle);
      if (!this.#connection) await connection.send('SET SESSION TRANSACTION READ ONLY');
      this.#connection = connection;
      return await this.#rehearse(connection, sql, kind);
    } catch (error) {
      if (error instanceof Obstacle) this.obstacle = error.message;
      if (sqlErrorNumber(error) === READ_ONLY_ERROR) this.obstacle = 'it writes in a way that no copy can stand in for';
      if (sqlErrorNumber(error) === REOPEN_ERROR && this.#shadows.size > 0) {
        this.obstacle = "it names a table twice in one statement, which MySQL cannot do with a rehearsal's copy";
      }
      throw error;
    }
  }

  async #rehearse(connection: ModuleConnection, sql: string, statement: StatementKind): Promise<StatementResult> {
    switch (statement.kind) {
      case 'read':
        // A rehearsal must not hold the shop's rows, and READ ONLY would refuse it anyway.
        return connection.send(sql.replace(/\sFOR\s+UPDATE(\s+(NOWAIT|SKIP\s+LOCKED))?\s*;?\s*$/i, ''));
      case 'write':
        for (const table of statement.joined) await this.#prepareWrite(connection, this.#local(table));
        return connection.send(sql);
      case 'set':
        requireHarmlessSet(sql);
        return connection.send(sql);
      case 'rollback':
        await this.#rollBack(connection);
        return connection.send(NOTHING);
      case 'begin':
      case 'commit':
        this.#undo = statement.kind === 'begin' ? new Map() : undefined;
        return connection.send(NOTHING);
      case 'lock':
        this.#undo = undefined;
        return connection.send(NOTHING);
      case 'truncate':
      case 'alter':
        return this.#redefine(connection, sql, statement.kind, this.#local(statement.tables[0] ?? ''));
      case 'create_temporary':
        if (this.#shadows.has(this.#local(statement.tables[0] ?? '')))
          throw new Obstacle('it gives a temporary table the name of a table that it wrote');
        await requireSelfContained(connection, sql);
        return whileWritable(connection, () => connection.send(sql));
      case 'drop':
      case 'drop_temporary':
        return this.#drop(
          connection,
          statement.kind === 'drop',
          statement.tables.map((table) => this.#local(table)),
        );
      case 'other':
        throw new Obstacle(
          `it runs ${statement.verb ? `a ${statement.verb} statement` : 'a statement'} that no copy can stand in for`,
        );
    }
  }

  #local(table: string): string {
    const name = table.startsWith(`${this.#store.address.database}.`) ? table.slice(table.indexOf('.') + 1) : table;
    if (name.includes('.')) throw new Obstacle(`it writes to ${name}, in another database`);
    return name;
  }

  async #prepareWrite(connection: ModuleConnection, table: string): Promise<void> {
    if (!this.#writable.has(table)) {
      const definition = await definitionOf(connection, table);
      // The statement itself reports a missing table, as it would in a real run.
      if (!definition) return;
      if (!definition.isTemporary)
        this.#shadows.set(table, await castShadow(connection, table, definition, this.#copies++));
      this.#writable.set(table, { isTransactional: definition.engine === 'InnoDB' });
    }
    if (!this.#undo || this.#undo.has(table) || !this.#writable.get(table)?.isTransactional) return;
    const saved = { copy: `toolroom_undo_${this.#copies++}`, columns: (await columnsOf(connection, table)).columns };
    await setAside(connection, quoted(table), saved.copy, saved.columns);
    this.#undo.set(table, saved);
  }

  async #rollBack(connection: ModuleConnection): Promise<void> {
    for (const [table, { copy, columns }] of this.#undo ?? []) await refill(connection, quoted(table), copy, columns);
    this.#undo = undefined;
  }

  async #redefine(
    connection: ModuleConnection,
    sql: string,
    kind: 'truncate' | 'alter',
    table: string,
  ): Promise<StatementResult> {
    // Both commit an open transaction.
    this.#undo = undefined;
    if (kind === 'truncate') await this.#prepareWrite(connection, table);
    const definition = await definitionOf(connection, table);
    if (!definition) return connection.send(`SELECT 1 FROM ${quoted(table)}`);
    if (!definition.isTemporary || (kind === 'alter' && this.#shadows.has(table)))
      throw new Obstacle(`it alters the table ${table}`);
    await requireSelfContained(connection, sql);
    return whileWritable(connection, () =>
      connection.send(kind === 'truncate' ? `TRUNCATE TABLE ${quoted(table)}` : sql),
    );
  }

  async #drop(
    connection: ModuleConnection,
    reachesRealTables: boolean,
    tables: readonly string[],
  ): Promise<StatementResult> {
    for (const table of tables) {
      const definition = await definitionOf(connection, table);
      const isOwn = definition?.isTemporary && !this.#shadows.has(table);
      if (definition && !isOwn && reachesRealTables) throw new Obstacle(`it drops the table ${table}`);
      if (!isOwn) continue;
      await whileWritable(connection, () => connection.send(`DROP TEMPORARY TABLE ${quoted(table)}`));
      this.#writable.delete(table);
      this.#undo?.delete(table);
    }
    return connection.send(NOTHING);
  }
}
