import { sqlErrorNumber } from '../database/databaseErrors.ts';
import type { Catalog } from '../sql/catalog.ts';
import { cascadesFrom, type ForeignKey } from '../sql/foreignKeys.ts';
import type { ModuleConnection, StatementResult } from '../sql/moduleConnection.ts';
import { commonTableNames, quoted } from '../sql/references.ts';
import type { Statement, StatementRunner } from '../sql/session.ts';
import { isBookkeeping, requireStoreTable } from '../sql/tableNames.ts';
import type { TableShape } from '../sql/tableShape.ts';
import type { GivenRows, WriteStatement } from '../sql/writeStatement.ts';
import type { Store } from '../store/store.ts';
import type { CallRecord } from './callRecord.ts';
import type { WriteRules } from './plannedWrite.ts';
import { type Recording, recordGivenRows, recordWrite } from './recordWrite.ts';
import { lockingFor } from './tableLocks.ts';
import { setColumns, targetsOf, type WrittenTable, writtenReferences } from './targets.ts';

const SYNTAX_ERROR = 1064;
const DEADLOCK = 1213;
const CHANGES_NO_ROW = /^(USE|START|COMMIT|RELEASE|PREPARE|DEALLOCATE|OPTIMIZE|ANALYZE|CHECK|FLUSH|TABLE|VALUES)$/;

function isTransactional({ engine }: TableShape): boolean {
  return engine === 'InnoDB';
}

/** Each mention opens the tables behind it anew, under names that cannot be locked. */
function namesCommonTableTwice({ tokens }: WriteStatement): boolean {
  const names = [...commonTableNames(tokens)];
  return names.some(
    (name) => tokens.filter((token, at) => token.text === name && tokens[at + 1]?.text !== '.').length > 2,
  );
}

/** Runs a real call's statements, each with its rows recorded first and its tables kept from other writers meanwhile. */
export class Recorder implements StatementRunner {
  readonly #store: Store;
  readonly #catalog: Catalog;
  readonly #record: CallRecord;
  readonly #rules: WriteRules;
  /** The triggers of each written table. */
  readonly #triggers = new Map<string, string[]>();
  /** The tables that a rollback would reach, and the record's length at the transaction's start and at each savepoint. */
  #transaction = { tables: new Set<string>(), marks: new Map<string, number>(), start: 0 };
  #holdsOwnLocks = false;
  #hasLeftDatabase = false;

  constructor(store: Store, catalog: Catalog, record: CallRecord, rules: WriteRules) {
    this.#store = store;
    this.#catalog = catalog;
    this.#record = record;
    this.#rules = rules;
    this.#beginAfresh();
  }

  noteScope(table: string, columns: string[]): void {
    this.#record.notes.scopes[table] = columns;
  }

  async run(connection: ModuleConnection, statement: Statement): Promise<StatementResult> {
    try {
      const result = await this.#send(connection, statement);
      await this.#follow(statement);
      if (statement.kind === 'other') await this.#refreshStatus(connection);
      return result;
    } catch (error) {
      if (sqlErrorNumber(error) === DEADLOCK) await this.#rolledBackTo(this.#transaction.start);
      if (sqlErrorNumber(error)) await this.#refreshStatus(connection);
      throw error;
    } finally {
      // Many statements commit along the way, and no later rollback reaches what they have committed.
      if (!connection.hasOpenTransaction)
        this.#beginAfresh(connection.isInTransaction ? this.#transaction.marks : undefined);
    }
  }

  /** A transaction that the module left open is rolled back with its connection. */
  async endModule(): Promise<void> {
    await this.#rolledBackTo(this.#transaction.start);
  }

  #beginAfresh(marks = new Map<string, number>()): void {
    this.#transaction = { tables: new Set(), marks, start: this.#record.lastSeq };
  }

  /** Neither an error nor the rows of a statement such as OPTIMIZE tell whether it has ended the transaction. */
  async #refreshStatus(connection: ModuleConnection): Promise<void> {
    if (this.#transaction.tables.size > 0 && connection.hasOpenTransaction && connection.isAlive)
      await connection.send('DO 0');
  }

  #rolledBackTo(seq: number): Promise<void> {
    return this.#record.forgetSince(seq, (table) => this.#transaction.tables.has(table));
  }

  async #follow(statement: Statement): Promise<void> {
    const { marks, start } = this.#transaction;
    if (statement.kind === 'savepoint') marks.set(statement.name, this.#record.lastSeq);
    if (statement.kind === 'rollback_to') await this.#rolledBackTo(marks.get(statement.name) ?? start);
    if (statement.kind === 'rollback') await this.#rolledBackTo(start);
    const verb = statement.kind === 'other' ? statement.verb : statement.kind;
    if (/^(begin|commit|rollback|lock|START|COMMIT)$/.test(verb)) this.#beginAfresh();
    if (/^(begin|lock|unlock|START)$/.test(verb)) this.#holdsOwnLocks = verb === 'lock';
    if (verb === 'USE') this.#hasLeftDatabase = true;
  }

  async #send(connection: ModuleConnection, statement: Statement): Promise<StatementResult> {
    const { sql, given } = statement;
    const called = given ? [] : await this.#catalog.calledFunctions(sql);
    for (const { name } of called.filter(({ mayWrite }) => mayWrite))
      await this.#noteUnrecorded(`the function ${name}`);
    switch (statement.kind) {
      case 'write':
        if (this.#hasLeftDatabase) return this.#sendUnrecorded(connection, sql, 'a write after USE');
        return given ? this.#insertGiven(connection, sql, given) : this.#write(connection, sql, called.length === 0);
      case 'alter':
      case 'drop':
        for (const table of statement.tables) {
          requireStoreTable(this.#store, table);
          if (table.includes('.') || (await this.#catalog.shapeOf({ table }))?.isTemporary === false)
            await this.#noteUnrecorded(`${statement.kind.toUpperCase()} TABLE ${table}`);
        }
        return connection.send(sql);
      case 'other':
        if (CHANGES_NO_ROW.test(statement.verb)) return connection.send(sql);
        return this.#sendUnrecorded(connection, sql, `a ${statement.verb || 'commented'} statement`);
      default:
        return connection.send(sql, statement.onPart);
    }
  }

  async #noteUnrecorded(what: string): Promise<void> {
    await this.#rules.prepare(undefined);
    await this.#rules.allow({ unrecordable: what });
    this.#record.noteUnrecorded(what);
    await this.#record.flush();
  }

  async #sendUnrecorded(connection: ModuleConnection, sql: string, what: string): Promise<StatementResult> {
    requireStoreTable(this.#store, sql);
    const { notes } = this.#record;
    const known = notes.unrecorded.length;
    await this.#noteUnrecorded(what);
    return connection.send(sql).catch((error: unknown) => {
      if (sqlErrorNumber(error) === SYNTAX_ERROR) notes.unrecorded.length = known;
      throw error;
    });
  }

  /** The targets that are recorded, once the call is allowed to write them. */
  async #admit(targets: readonly WrittenTable[]): Promise<WrittenTable[]> {
    const admitted: WrittenTable[] = [];
    for (const target of targets) {
      const { name, isTemporary, isView } = target.shape;
      if (isTemporary) continue;
      if (isTransactional(target.shape)) this.#transaction.tables.add(name);
      requireStoreTable(this.#store, name);
      await this.#rules.prepare(name);
      if (isView) await this.#noteUnrecorded(`a write to the view ${name}`);
      if (isView || isBookkeeping(this.#store, name)) continue;
      if (!this.#triggers.has(name)) this.#triggers.set(name, await this.#catalog.triggersOf(name));
      admitted.push(target);
    }
    if (admitted.length === 0 && targets.some(({ shape }) => !shape.isTemporary && !shape.isView))
      await this.#rules.allow({ rows: 0, tables: [], triggers: [], changes: async () => [] });
    return admitted;
  }

  async #insertGiven(connection: ModuleConnection, sql: string, given: GivenRows): Promise<StatementResult> {
    const { table } = given;
    const shape = await this.#catalog.shapeOf({ table });
    const [target] = await this.#admit(shape ? [{ shape, alias: table, assignments: [] }] : []);
    if (!target) return connection.send(sql);
    const lock = this.#mayLock(connection) ? `LOCK TABLES ${quoted(table)} WRITE` : undefined;
    return this.#recording(connection, lock, [target], [], (recording) =>
      recordGivenRows(recording, sql, given, target),
    );
  }

  /** A stored function would find its own tables not locked. */
  async #write(connection: ModuleConnection, sql: string, isLockable: boolean): Promise<StatementResult> {
    const { shapeOf } = this.#catalog;
    const write = await this.#catalog.parse(sql);
    if (!write) return this.#sendUnrecorded(connection, sql, 'a statement that Toolroom cannot read');
    for (const { reference } of await writtenReferences(write, shapeOf))
      if (!this.#catalog.isLocal(reference))
        await this.#noteUnrecorded(`a write to the database ${reference.database}`);
    const all = await targetsOf(write, shapeOf);
    const targets = await this.#admit(all);
    if (targets.length === 0) return connection.send(write.sql);
    const cascades = await this.#cascadesOf(write, targets);
    const children = cascades.map(({ child }) => child);
    for (const child of children) this.#transaction.tables.add(child);
    // TRUNCATE commits anyway, and then nothing stands in the way of locking.
    if (write.verb === 'truncate' && connection.isInTransaction) {
      await connection.send('COMMIT');
      this.#beginAfresh();
    }
    const locking = isLockable && this.#mayLock(connection) && !namesCommonTableTwice(write);
    const { lock, sql: text } = lockingFor(
      write.sql,
      write.references,
      all.map(({ reference }) => reference),
      children,
    );
    const locked = locking && text !== write.sql ? ((await this.#catalog.parse(text)) ?? write) : write;
    const aliases = targets.map(({ alias }) => alias);
    const recorded = (await targetsOf(locked, shapeOf)).filter(({ alias }) => aliases.includes(alias));
    return this.#recording(connection, locking ? lock : undefined, targets, cascades, (recording) =>
      recordWrite(recording, locked, recorded),
    );
  }

  async #cascadesOf(write: WriteStatement, targets: readonly WrittenTable[]): Promise<ForeignKey[]> {
    const removes = write.verb === 'delete' || (write.verb === 'insert' && write.replaces);
    const parents = targets.filter(
      (target) =>
        isTransactional(target.shape) &&
        (removes || setColumns(target).some(({ name }) => target.shape.indexed.has(name.toLowerCase()))),
    );
    return parents.length === 0
      ? []
      : cascadesFrom(
          parents.map(({ shape }) => shape.name),
          await this.#catalog.foreignKeys(),
        );
  }

  /** LOCK TABLES commits, which harms no transaction that has nothing to roll back, as on MyISAM. */
  #mayLock(connection: ModuleConnection): boolean {
    const { tables, marks } = this.#transaction;
    return !this.#holdsOwnLocks && (!connection.isInTransaction || tables.size + marks.size === 0);
  }

  async #recording(
    connection: ModuleConnection,
    lock: string | undefined,
    targets: readonly WrittenTable[],
    cascades: readonly ForeignKey[],
    work: (recording: Recording) => Promise<StatementResult>,
  ): Promise<StatementResult> {
    const wasInTransaction = connection.isInTransaction;
    const locksRows = !lock && !this.#holdsOwnLocks;
    const triggers = targets.flatMap(({ shape }) => this.#triggers.get(shape.name) ?? []);
    const tables = [...new Set([...targets.map(({ shape }) => shape.name), ...cascades.map(({ child }) => child)])];
    const allow: Recording['allow'] = async (rows, changes) => {
      await this.#rules.allow({ rows, tables, triggers, changes });
      for (const name of triggers) this.#record.noteUnrecorded(`the trigger ${name}`);
    };
    try {
      if (lock) await connection.send(lock);
      return await work({
        connection,
        record: this.#record,
        shapeOf: this.#catalog.shapeOf,
        cascades,
        locksRows,
        allow,
      });
    } finally {
      // Starting a transaction unlocks the tables too.
      if (lock && connection.isAlive) await connection.send(wasInTransaction ? 'START TRANSACTION' : 'UNLOCK TABLES');
      if (lock) this.#beginAfresh();
    }
  }
}
