import { UNSEEN_TRIGGERS } from '../../../shared/writes/changes.ts';
import { sqlErrorNumber } from '../database/databaseErrors.ts';
import type { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection, StatementResult } from '../sql/moduleConnection.ts';
import { quoted, type Reference, referencesOf } from '../sql/references.ts';
import { Halt, type Statement, type StatementRunner } from '../sql/session.ts';
import { kindOf } from '../sql/statementKind.ts';
import { isBookkeeping, requireStoreTable } from '../sql/tableNames.ts';
import { keyword, tokensOf } from '../sql/tokens.ts';
import { parseWrite, type WriteStatement } from '../sql/writeStatement.ts';
import type { Store } from '../store/store.ts';
import type { CallRecord } from '../writes/callRecord.ts';
import { type Classified, classify } from '../writes/classify.ts';
import { recordWrite } from '../writes/recordWrite.ts';
import { type Target, targetsOf } from '../writes/targets.ts';
import { followForeignKeys, requireFollowable } from './followForeignKeys.ts';
import { Obstacle } from './obstacle.ts';
import { Overlay } from './overlay.ts';
import { PretendTransaction } from './pretendTransaction.ts';
import { canFindRowsFirst, pullHolders, pullTouched } from './pullRows.ts';
import { Redirect } from './redirect.ts';
import { requireHarmlessSet, requireSelfContained } from './screening.ts';
import { dropTemporary, inMode } from './temporary.ts';

const UNGROUPED_COLUMN = 1055;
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
    const { given } = statement;
    const own =
      given && this.#temporary.has(given.table) ? await this.#catalog.shapeOf({ table: given.table }) : undefined;
    // Toolroom wrote this INSERT of plain values, and parsing a long one takes more time than running it.
    if (own?.isTemporary) {
      await this.#transaction?.keep(connection, own);
      return connection.send(statement.sql);
    }
    // A rehearsal must not hold the shop's rows, and READ ONLY would refuse it anyway.
    const sql = statement.sql.replace(ROW_LOCK, '');
    const { unrecordable, write } = await classify(connection, this.#catalog, { ...statement, sql });
    if (unrecordable[0]) throw new Obstacle(`it runs ${unrecordable[0]}, which no copy can stand in for`);
    switch (statement.kind) {
      case 'read':
        return this.#read(connection, sql, (text) => connection.send(text, statement.onPart));
      case 'show':
        if (this.hasWritten && /^\W*CHECKSUM/i.test(sql))
          throw new Obstacle('it asks for a checksum after it has written');
        return connection.send(sql);
      case 'write':
        return this.#writeAndFollow(connection, write as NonNullable<Classified['write']>);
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
        return this.#drop(connection, statement.tables);
      case 'savepoint':
      case 'rollback_to':
        throw new Obstacle('it uses a savepoint');
      case 'other':
        throw new Obstacle(`it runs a ${statement.verb} statement, which no copy can stand in for`);
    }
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

  async #writeAndFollow(
    connection: ModuleConnection,
    write: NonNullable<Classified['write']>,
  ): Promise<StatementResult> {
    const linked = write.targets.filter(({ shape }) => shape.engine === 'InnoDB' && !shape.isTemporary);
    const keys = this.#mayPretend && linked.length > 0 ? await this.#catalog.foreignKeys() : [];
    for (const { shape } of linked) requireFollowable(write.statement, shape.name, keys);
    const earlier = keys.length > 0 ? this.#record.parts.length : 0;
    const result = await this.#write(connection, write);
    if (keys.length > 0)
      await followForeignKeys(write.statement, this.#record.parts.slice(earlier), keys, (sql) =>
        this.#rehearse(connection, { ...kindOf(sql), sql }),
      );
    return result;
  }

  async #write(
    connection: ModuleConnection,
    { statement: write, targets }: NonNullable<Classified['write']>,
  ): Promise<StatementResult> {
    const { shapeOf } = this.#catalog;
    const written = targets.map(({ reference }) => reference);
    this.#requireLocked(write.references, written);
    if (write.verb === 'truncate') this.#transaction = undefined;
    const overlays = new Map<Target, Overlay>();
    for (const target of targets) {
      const overlay = await this.#overlayFor(connection, target);
      if (overlay) overlays.set(target, overlay);
      if (overlay && (write.verb === 'truncate' || !canFindRowsFirst(write, targets.length))) await overlay.copyWhole();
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
    const targets = await targetsOf(write, shapeOf);
    for (const target of targets) {
      const overlay = overlays.find(({ rows }) => rows === target.shape.name);
      if (overlay) await pullHolders(connection, overlay, write, target);
      if (overlay && !isBookkeeping(this.#store, overlay.real.name)) recorded.push(target);
    }
    if (recorded.length === 0) return connection.send(write.sql);
    const realName = (name: string): string => overlays.find(({ rows }) => rows === name)?.real.name ?? name;
    for (const { shape } of recorded)
      if (!(await this.#catalog.seesTriggers(realName(shape.name)))) this.#record.noteUnrecorded(UNSEEN_TRIGGERS);
    const writesOthers = recorded.length < targets.length;
    return recordWrite({ connection, record: this.#record, shapeOf, realName, writesOthers }, write, recorded);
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
      if (!(await this.#catalog.shapeOf({ table }))) return connection.send(`SELECT 1 FROM ${quoted(table)}`);
    }
    await requireSelfContained(connection, this.#catalog, sql);
    this.#temporary.add(table);
    return this.#read(connection, sql, (text) => connection.whileWritable(() => connection.send(text)));
  }

  async #drop(connection: ModuleConnection, tables: readonly string[]): Promise<StatementResult> {
    for (const table of tables) {
      const shape = await this.#catalog.shapeOf({ table });
      if (!shape?.isTemporary) continue;
      await dropTemporary(connection, [table]);
      this.#transaction?.forget(table);
    }
    return connection.send(NOTHING);
  }
}
