import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { literal } from '../sql/bind.ts';
import type { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection, StatementResult } from '../sql/moduleConnection.ts';
import { quoted, type Reference, referencesOf } from '../sql/references.ts';
import { Halt, type Statement, type StatementRunner } from '../sql/session.ts';
import { isBookkeeping, requireStoreTable } from '../sql/tableNames.ts';
import { keyword, tokensOf } from '../sql/tokens.ts';
import { parseWrite, type WriteStatement } from '../sql/writeStatement.ts';
import type { Store } from '../store/store.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import { recordWrite } from '../writes/recordWrite.ts';
import { type Target, targetsOf, writtenReferences } from '../writes/targets.ts';
import { Obstacle } from './obstacle.ts';
import { Overlay } from './overlay.ts';
import { PretendTransaction } from './pretendTransaction.ts';
import { isForeseeable, pullHolders, pullTouched } from './pullRows.ts';
import { Redirect } from './redirect.ts';
import { requireHarmlessSet, requireSelfContained } from './screening.ts';
import { dropTemporary, inMode } from './temporary.ts';

const UNGROUPED_COLUMN = 1055;
const SYNTAX_ERROR = 1064;
const READ_ONLY_ERROR = 1792;
const REOPEN_ERROR = 1137;
const NOTHING = 'DO 0';
const ROW_LOCK = /\s(FOR\s+(UPDATE|SHARE)(\s+(NOWAIT|SKIP\s+LOCKED))?|LOCK\s+IN\s+SHARE\s+MODE)\s*;?\s*$/i;

/**
 * Keeps a call from writing. Its session is READ ONLY, so the database itself refuses any real write. A rehearsal's
 * writes go to overlays, and are recorded there as a real call's are. A call that may only read is stopped at its first.
 */
export class Rehearser implements StatementRunner {
  readonly #record: CallRecord;
  readonly #store: Store;
  readonly #catalog: Catalog;
  readonly #mayPretend: boolean;
  readonly #overlays = new Map<string, Overlay>();
  /** The module's own temporary tables. */
  readonly #temporary = new Set<string>();
  #transaction: PretendTransaction | undefined;
  /** While the module believes that it has locked tables: the names that it may read, and whether it may write each. */
  #locks: Map<string, boolean> | undefined;

  constructor(store: Store, catalog: Catalog, record: CallRecord, mayPretend: boolean) {
    this.#record = record;
    this.#store = store;
    this.#catalog = catalog;
    this.#mayPretend = mayPretend;
  }

  /** It has tried to write, if only to an id counter. */
  get hasWritten(): boolean {
    return this.#overlays.size > 0;
  }

  noteScope(): void {}

  async run(connection: ModuleConnection, statement: Statement): Promise<StatementResult> {
    try {
      await connection.forbidWrites();
      return await this.#rehearse(connection, statement).catch((error: unknown) => {
        if (sqlErrorNumber(error) !== UNGROUPED_COLUMN || !this.hasWritten) throw error;
        return this.#regroup(connection, statement);
      });
    } catch (error) {
      throw this.#explained(error);
    }
  }

  /** Leaves only the overlays, as the end of a real call leaves only its writes. */
  async endModule(connection: ModuleConnection): Promise<void> {
    await this.#transaction?.rollBack();
    await dropTemporary(connection, [...this.#temporary]);
    this.#temporary.clear();
    this.#catalog.forgetShapes();
    this.#transaction = this.#locks = undefined;
  }

  /** A union has no key, so the server cannot tell that grouping by one settles the other columns. */
  async #regroup(connection: ModuleConnection, statement: Statement): Promise<StatementResult> {
    if (statement.kind === 'read') await connection.send(`EXPLAIN ${statement.sql}`);
    return inMode(
      connection,
      (mode) => mode.replace(/\b(ONLY_FULL_GROUP_BY|ANSI)\b/g, ''),
      () => this.#rehearse(connection, statement),
    );
  }

  #explained(error: unknown): unknown {
    let obstacle = error instanceof Obstacle ? error.message : undefined;
    if (sqlErrorNumber(error) === READ_ONLY_ERROR) obstacle = 'it writes in a way that no copy can stand in for';
    if (sqlErrorNumber(error) === REOPEN_ERROR && this.hasWritten)
      obstacle = "it names a table twice in one statement, which MySQL cannot do with a rehearsal's copy";
    if (obstacle) return new Halt(this.#mayPretend ? 'not_rehearsable' : 'not_read_only', obstacle);
    if (error instanceof Error)
      for (const { rows, real } of this.#overlays.values()) error.message = error.message.replaceAll(rows, real.name);
    return error;
  }

  async #rehearse(connection: ModuleConnection, statement: Statement): Promise<StatementResult> {
    const { sql } = statement;
    switch (statement.kind) {
      case 'read':
        // A rehearsal must not hold the shop's rows, and READ ONLY would refuse it anyway.
        return this.#read(connection, sql.replace(ROW_LOCK, ''), (text) => connection.send(text, statement.onPart));
      case 'show':
        if (this.hasWritten && /^\W*CHECKSUM/i.test(sql))
          throw new Obstacle('it asks for a checksum after it has written');
        return connection.send(sql);
      case 'write':
        return this.#write(connection, sql.replace(ROW_LOCK, ''));
      case 'set':
        requireHarmlessSet(sql);
        return this.#read(connection, sql, (text) => connection.send(text));
      case 'rollback':
      case 'begin':
      case 'commit':
      case 'lock':
      case 'unlock':
        await this.#control(statement);
        return connection.send(NOTHING);
      case 'alter':
      case 'create_temporary':
        return this.#define(connection, sql, statement.kind, statement.tables[0] ?? '');
      case 'drop':
      case 'drop_temporary':
        return this.#drop(connection, statement.kind === 'drop', statement.tables);
      case 'savepoint':
      case 'rollback_to':
        throw new Obstacle('it uses a savepoint');
      case 'other':
        return this.#refuse(connection, sql, `a ${statement.verb || 'commented'} statement`);
    }
  }

  /** A statement that is no SQL at all fails as it would for real. */
  async #refuse(connection: ModuleConnection, sql: string, what: string): Promise<never> {
    await connection.send(`PREPARE toolroom_check FROM ${literal(sql)}`).catch((error: unknown) => {
      if (sqlErrorNumber(error) === SYNTAX_ERROR && !/^\W*(PREPARE|EXECUTE|DEALLOCATE)/i.test(sql)) throw error;
    });
    throw new Obstacle(`it runs ${what} that no copy can stand in for`);
  }

  async #control({ kind, sql }: Statement): Promise<void> {
    if (kind === 'rollback') await this.#transaction?.rollBack();
    if (kind !== 'unlock' || this.#locks)
      this.#transaction = kind === 'begin' ? new PretendTransaction(this.#record) : undefined;
    if (kind === 'begin' || kind === 'unlock') this.#locks = undefined;
    if (kind !== 'lock') return;
    const tokens = [...tokensOf(sql)];
    const modeAfter = ({ end }: Reference) =>
      tokens.find((token) => token.start > end && /^(READ|WRITE)$/.test(keyword(token)));
    this.#locks = new Map(
      referencesOf(tokens).map((reference) => [reference.alias, keyword(modeAfter(reference)) === 'WRITE']),
    );
  }

  #requireLocked(references: readonly Reference[], written: readonly Reference[] = []): void {
    const locks = this.#locks;
    const unlocked = references.find((reference) => {
      const mayWrite = locks?.get(reference.alias);
      return (
        locks &&
        !this.#temporary.has(reference.table) &&
        (written.includes(reference) ? !mayWrite : mayWrite === undefined)
      );
    });
    if (unlocked)
      throw new Obstacle(`it uses ${unlocked.table} while LOCK TABLES holds others, which a real run would be refused`);
  }

  async #read(
    connection: ModuleConnection,
    sql: string,
    send: (sql: string) => Promise<StatementResult>,
  ): Promise<StatementResult> {
    // With no rows to see, the real table is the better one: it has the true column types.
    if ((!this.hasWritten || /\bLIMIT 0\s*$/i.test(sql)) && !this.#locks) return send(sql);
    const tokens = [...tokensOf(sql)];
    const references = referencesOf(tokens);
    this.#requireLocked(references);
    await using redirect = new Redirect(connection, this.#catalog, this.#overlays, { sql, tokens, references });
    await redirect.prepare();
    return await send(redirect.reading());
  }

  async #overlayFor(connection: ModuleConnection, { shape }: Target): Promise<Overlay | undefined> {
    if (shape.isTemporary) return void (await this.#transaction?.keep(connection, shape));
    requireStoreTable(this.#store, shape.name);
    if (!this.#mayPretend) throw new Obstacle(`it writes to ${shape.name}`);
    const overlay = this.#overlays.get(shape.name) ?? (await Overlay.create(connection, this.#catalog, shape));
    this.#overlays.set(shape.name, overlay);
    await this.#transaction?.keep(connection, shape, overlay);
    return overlay;
  }

  async #write(connection: ModuleConnection, sql: string): Promise<StatementResult> {
    const { shapeOf } = this.#catalog;
    const write = await this.#catalog.parse(sql);
    if (!write) return this.#refuse(connection, sql, 'a statement');
    const written = (await writtenReferences(write, shapeOf)).map(({ reference }) => reference);
    const foreign = written.find((reference) => !this.#catalog.isLocal(reference));
    if (foreign) throw new Obstacle(`it writes to ${foreign.table}, in another database`);
    this.#requireLocked(write.references, written);
    const targets = await targetsOf(write, shapeOf);
    // The server says that the table is missing, as it would in a real run.
    for (const { table } of targets.length < written.length ? written : [])
      await connection.send(`SELECT 1 FROM ${quoted(table)} LIMIT 0`);
    if (write.verb === 'truncate') this.#transaction = undefined;
    const overlays = new Map<Target, Overlay>();
    for (const target of targets) {
      const overlay = await this.#overlayFor(connection, target);
      if (overlay) overlays.set(target, overlay);
      if (overlay && (write.verb === 'truncate' || !isForeseeable(write, targets.length))) await overlay.copyWhole();
    }
    await using redirect = new Redirect(connection, this.#catalog, this.#overlays, write);
    await redirect.prepare(written);
    for (const [{ reference, alias }, overlay] of overlays)
      if (!overlay.isWhole) await pullTouched(connection, shapeOf, overlay, redirect.reading(reference), alias);
    const pretended = parseWrite(await redirect.writing(written)) as WriteStatement;
    const run = () => this.#pretend(connection, pretended, [...overlays.values()]);
    return await (write.verb === 'truncate' ? this.#truncate(connection, pretended, run) : run());
  }

  /** The server counts emptying even a temporary table as defining it. */
  async #truncate(connection: ModuleConnection, write: WriteStatement, run: () => Promise<StatementResult>) {
    const [shape] = await Promise.all(write.references.map(this.#catalog.shapeOf));
    if (!shape?.isTemporary) throw new Obstacle('it empties a table that no copy can stand in for');
    return connection.whileWritable(run);
  }

  async #pretend(
    connection: ModuleConnection,
    write: WriteStatement,
    overlays: readonly Overlay[],
  ): Promise<StatementResult> {
    const { shapeOf } = this.#catalog;
    const recorded: Target[] = [];
    for (const target of await targetsOf(write, shapeOf)) {
      const overlay = overlays.find(({ rows }) => rows === target.shape.name);
      if (overlay) await pullHolders(connection, overlay, write, target);
      if (overlay && !isBookkeeping(this.#store, overlay.real.name)) recorded.push(target);
    }
    if (recorded.length === 0) return connection.send(write.sql);
    const realName = (name: string): string => overlays.find(({ rows }) => rows === name)?.real.name ?? name;
    return recordWrite({ connection, record: this.#record, shapeOf, realName }, write, recorded);
  }

  async #define(
    connection: ModuleConnection,
    sql: string,
    kind: 'alter' | 'create_temporary',
    table: string,
  ): Promise<StatementResult> {
    if (this.#overlays.has(table) && kind === 'create_temporary')
      throw new Obstacle('it gives a temporary table the name of a table that it wrote');
    if (kind === 'alter') {
      // It commits an open transaction.
      this.#transaction = undefined;
      const shape = await this.#catalog.shapeOf({ table });
      if (!shape && !table.includes('.')) return connection.send(`SELECT 1 FROM ${quoted(table)}`);
      if (!shape?.isTemporary) throw new Obstacle(`it alters the table ${table}`);
    }
    await requireSelfContained(connection, this.#catalog, sql);
    this.#temporary.add(table);
    return this.#read(connection, sql, (text) => connection.whileWritable(() => connection.send(text)));
  }

  async #drop(
    connection: ModuleConnection,
    reachesRealTables: boolean,
    tables: readonly string[],
  ): Promise<StatementResult> {
    for (const table of tables) {
      const shape = await this.#catalog.shapeOf({ table });
      if (reachesRealTables && (table.includes('.') || shape?.isTemporary === false))
        throw new Obstacle(`it drops the table ${table}`);
      if (!shape?.isTemporary) continue;
      await dropTemporary(connection, [table]);
      this.#transaction?.forget(table);
    }
    return connection.send(NOTHING);
  }
}
