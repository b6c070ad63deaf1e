import { Refusal } from '../../../shared/util/refusal.ts';
import { UNSEEN_TRIGGERS } from '../../../shared/writes/changes.ts';
import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { cascadesFrom, type ForeignKey } from '../schema/foreignKeys.ts';
import type { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection, StatementResult } from '../sql/moduleConnection.ts';
import { commonTableNames, quoted } from '../sql/references.ts';
import type { Statement, StatementRunner } from '../sql/session.ts';
import { isBookkeeping, requireStoreTable } from '../sql/tableNames.ts';
import { PLAIN_ENGINE, type TableShape } from '../sql/tableShape.ts';
import type { Trigger } from '../sql/triggers.ts';
import type { GivenRows, WriteStatement } from '../sql/writeStatement.ts';
import type { Store } from '../store/store.ts';
import type { CallRecord } from './callRecord.ts';
import { type Classified, classify, requireValid } from './classify.ts';
import type { WriteRules } from './plannedWrite.ts';
import { BeginAgain, ReadAhead } from './readAhead.ts';
import { type Recording, recordGivenRows, recordWrite } from './recordWrite.ts';
import { lockingFor } from './tableLocks.ts';
import { setColumns, targetsOf, type WrittenTable, writtenReferences } from './targets.ts';
import { isTree } from './trees.ts';
import { RecordBlocked, Watchdog } from './watchdog.ts';

const DEADLOCK = 1213;

/** `lock` is the statement that locks its tables. One that `setsVariables` would give other values if begun again. */
type GuardedWrite = {
  lock: string | undefined;
  targets: readonly WrittenTable[];
  cascades: readonly ForeignKey[];
  setsVariables?: boolean;
  mayReadAhead?: boolean;
};

function isTransactional({ engine }: TableShape): boolean {
  return engine === 'InnoDB';
}

function eventsOf(write: WriteStatement): Trigger['event'][] {
  if (write.verb !== 'insert')
    return { update: ['UPDATE' as const], delete: ['DELETE' as const], truncate: [] }[write.verb];
  if (write.replaces) return ['INSERT', 'DELETE'];
  return write.onDuplicate.length > 0 ? ['INSERT', 'UPDATE'] : ['INSERT'];
}

/** Each mention of a CTE opens its tables again, under names that LOCK TABLES cannot list. */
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
  /** The tables that a rollback would reach, and the record's length at the transaction's start and at each savepoint. */
  #transaction = { tables: new Set<string>(), marks: new Map<string, number>(), start: 0 };
  /** The written tables that may have triggers which this login cannot see. */
  readonly #unseen = new Set<string>();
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
    if (statement.kind === 'write' && this.#hasLeftDatabase) {
      await requireValid(connection, statement);
      await this.#declare(sql, ['a write after USE']);
      return connection.send(sql);
    }
    if (given) return this.#insertGiven(connection, sql, given);
    const { unrecordable, write } = await classify(connection, this.#catalog, statement);
    await this.#declare(sql, unrecordable);
    return write ? this.#write(connection, write) : connection.send(sql, statement.onPart);
  }

  /** Asks the guards about what cannot be recorded, and stores the note of it before the statement runs. */
  async #declare(sql: string, unrecordable: readonly string[]): Promise<void> {
    if (unrecordable.length === 0) return;
    requireStoreTable(this.#store, sql);
    await this.#rules.prepare(undefined);
    for (const what of unrecordable) await this.#rules.allow({ unrecordable: what });
    for (const what of unrecordable) this.#record.noteUnrecorded(what);
    await this.#record.flush();
  }

  /** The targets that are recorded, each with the triggers of these events, once the call is allowed to write them. */
  async #admit<T extends WrittenTable>(targets: readonly T[], events: readonly Trigger['event'][]): Promise<T[]> {
    const admitted: T[] = [];
    const real = targets.filter(({ shape }) => !shape.isTemporary && !shape.isView);
    for (const target of real) {
      const { name } = target.shape;
      if (isTransactional(target.shape)) this.#transaction.tables.add(name);
      requireStoreTable(this.#store, name);
      if (isBookkeeping(this.#store, name)) {
        await this.#rules.prepare(name);
        continue;
      }
      const [triggers] = await Promise.all([this.#catalog.triggersOf(name), this.#rules.prepare(name)]);
      if (!(await this.#catalog.seesTriggers(name)) && triggers.length === 0) this.#unseen.add(name);
      admitted.push({ ...target, triggers: triggers.filter(({ event }) => events.includes(event)) });
    }
    if (admitted.length === 0 && real.length > 0)
      await this.#rules.allow({ rows: 0, tables: [], triggers: [], changes: async () => [] });
    return admitted;
  }

  async #insertGiven(connection: ModuleConnection, sql: string, given: GivenRows): Promise<StatementResult> {
    const { table } = given;
    const shape = await this.#catalog.shapeOf({ table });
    if (!shape || shape.isView || !PLAIN_ENGINE.test(shape.engine))
      return this.#send(connection, { kind: 'write', sql });
    const [target] = await this.#admit([{ shape, alias: table, assignments: [] }], ['INSERT']);
    if (!target) return connection.send(sql);
    const lock = this.#mayLock(connection) ? `LOCK TABLES ${quoted(table)} WRITE` : undefined;
    return this.#recording(connection, { lock, targets: [target], cascades: [] }, (recording) =>
      recordGivenRows(recording, sql, given, target),
    );
  }

  async #write(
    connection: ModuleConnection,
    { statement: write, targets: all }: NonNullable<Classified['write']>,
  ): Promise<StatementResult> {
    const targets = await this.#admit(all, eventsOf(write));
    if (targets.length === 0) return connection.send(write.sql);
    const cascades = await this.#cascadesOf(write, targets);
    const children = cascades.map(({ child }) => child);
    for (const child of children) this.#transaction.tables.add(child);
    // TRUNCATE commits anyway, and then nothing stands in the way of locking.
    if (write.verb === 'truncate' && connection.isInTransaction) {
      await connection.send('COMMIT');
      this.#beginAfresh();
    }
    const isLocal = (await writtenReferences(write, this.#catalog.shapeOf)).length === all.length;
    // A stored function would find its own tables not locked.
    const locking =
      write.storedCalls.length === 0 && isLocal && this.#mayLock(connection) && !namesCommonTableTwice(write);
    const { lock, sql } = lockingFor(
      write.sql,
      write.references,
      all.map(({ reference }) => reference),
      children,
    );
    const locked = locking && sql !== write.sql ? ((await this.#catalog.parse(sql)) ?? write) : write;
    const recorded = (await targetsOf(locked, this.#catalog.shapeOf)).flatMap((target) => {
      const admitted = targets.find(({ alias }) => alias === target.alias);
      return admitted ? { ...target, triggers: admitted.triggers } : [];
    });
    const writesOthers = !isLocal || targets.length < all.length;
    const setsVariables = write.tokens.some(({ text }) => text === ':');
    const mayReadAhead = !setsVariables && all.length === 1 && (await this.#mayReadAhead(write, targets[0]));
    return this.#recording(
      connection,
      { lock: locking ? lock : undefined, targets, cascades, setsVariables, mayReadAhead },
      (recording) => recordWrite({ ...recording, writesOthers }, locked, recorded),
    );
  }

  /** An INSERT then adds what its source gave earlier, which is the same only if that does not depend on its own table. */
  async #mayReadAhead(write: WriteStatement, target: WrittenTable | undefined): Promise<boolean> {
    if (!target || isTree(target.shape)) return false;
    if (write.verb !== 'insert') return true;
    if (!write.isSelect || write.replaces || write.ignores || write.onDuplicate.length > 0) return false;
    for (const source of write.references.filter(({ start }) => start !== write.target.start)) {
      const shape = await this.#catalog.shapeOf(source);
      if (!shape || source.table.toLowerCase() === target.shape.name.toLowerCase() || shape.isView) return false;
    }
    return true;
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
    guarded: GuardedWrite,
    work: (recording: Recording) => Promise<StatementResult>,
  ): Promise<StatementResult> {
    const { lock, targets, cascades } = guarded;
    const record = this.#record;
    const wasInTransaction = connection.isInTransaction;
    const locksRows = !lock && !this.#holdsOwnLocks;
    const triggers = targets.flatMap((target) => target.triggers?.map(({ name }) => name) ?? []);
    const tables = [...new Set([...targets.map(({ shape }) => shape.name), ...cascades.map(({ child }) => child)])];
    const allow: Recording['allow'] = async (rows, changes) => {
      await this.#rules.allow({ rows, tables, triggers, changes });
      for (const name of triggers) record.noteUnrecorded(`the trigger ${name}`);
      if (rows > 0 && tables.some((table) => this.#unseen.has(table))) record.noteUnrecorded(UNSEEN_TRIGGERS);
    };
    const isPlain = Boolean(lock) && !wasInTransaction && cascades.length + triggers.length === 0;
    const unlock = isPlain ? () => connection.send('UNLOCK TABLES') : undefined;
    const recording = { connection, record, shapeOf: this.#catalog.shapeOf, cascades, locksRows, allow, unlock };
    let route: BeginAgain['route'] | undefined = isPlain && guarded.mayReadAhead ? undefined : 'locked';
    for (;;) {
      const watchdog = lock ? new Watchdog(this.#store) : undefined;
      const ahead: ReadAhead | undefined = lock && route === 'ahead' ? new ReadAhead(connection, lock) : undefined;
      try {
        if (ahead) record.notes.unsentFrom = record.lastSeq + 1;
        else if (lock) await connection.send(lock);
        return await work({ ...recording, watchdog, ahead, mayReadAhead: !route });
      } catch (error) {
        // What only the reading ahead does must not be what fails a statement.
        const hasFailedAhead = ahead?.isConfirmed === false && sqlErrorNumber(error) && connection.isAlive;
        if (error instanceof BeginAgain) route = error.route;
        else if (hasFailedAhead) route = 'locked';
        else if (!(error instanceof RecordBlocked)) throw error;
      } finally {
        record.notes.unsentFrom = undefined;
        // Starting a transaction unlocks the tables too.
        if (lock && connection.isAlive) await connection.send(wasInTransaction ? 'START TRANSACTION' : 'UNLOCK TABLES');
        if (lock) this.#beginAfresh();
      }
      if (guarded.setsVariables)
        throw new Refusal('busy', 'a backup has locked the database. Call again when it has ended');
      await record.flush();
    }
  }
}
