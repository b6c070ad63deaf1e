import type { ForeignKey } from '../schema/foreignKeys.ts';
import { type Cell, LookAlikes } from '../sql/cells.ts';
import { requireRestorable, sendWithLongValues } from '../sql/longValues.ts';
import { BATCH_ROWS, type ModuleConnection, type StatementResult } from '../sql/moduleConnection.ts';
import { edited, quoted } from '../sql/references.ts';
import { columnNamed, type TableShape } from '../sql/tableShape.ts';
import {
  type Alteration,
  type GivenRows,
  type Insert,
  parseWrite,
  textOf,
  type WriteStatement,
} from '../sql/writeStatement.ts';
import type { CallRecord } from './callRecord.ts';
import { countsOfPair, type PendingPart, pairsOf, type SettledPart } from './parts.ts';
import { isForeseen, type PlannedChange, plannedChanges } from './plannedWrite.ts';
import { BeginAgain, type LaterRows, readForLater, takeEach } from './readAhead.ts';
import { type ShapeOf, setColumns, type Target, targetsOf, type WrittenTable } from './targets.ts';
import { noteTree } from './trees.ts';
import { type RowSearch, type Run, regionQuery, watchRegion } from './watch.ts';
import { watchAlteration } from './watchAlteration.ts';
import type { Watchdog } from './watchdog.ts';
import { watchGivenRows, watchInsert } from './watchInsert.ts';

/** Rows before a statement stay at hand up to this many cells. Further ones are read back from the record. */
const KEPT_CELLS = 300_000;

/** Where a write runs. Nobody else may write its tables meanwhile, unless `locksRows`. */
export type Recording = Pick<RowSearch, 'mayReadAhead' | 'ahead'> & {
  connection: ModuleConnection;
  record: CallRecord;
  shapeOf: ShapeOf;
  locksRows?: boolean;
  /** The server's count includes rows that need no record, such as a temporary table's. */
  writesOthers?: boolean;
  /** Takes each wait for the record while the tables are locked, and may cut it short. */
  watchdog?: Watchdog;
  /** Is given where the tables may be unlocked as soon as the outcome is safe from other writers. */
  unlock?(): Promise<unknown>;
  cascades?: readonly ForeignKey[];
  /** Is asked once the statement's rows have been read. If it throws, the statement is not sent. */
  allow?(rows: number, changes: (table: string) => Promise<PlannedChange[]>): Promise<void>;
  /** The table that a rehearsal's copy stands for. */
  realName?: (table: string) => string;
};

/** Reports the rows that a statement will touch in these tables, and then has `run` send it. */
export async function watchWrite<T>(
  search: RowSearch,
  write: WriteStatement,
  targets: readonly Target[],
  run: Run<T>,
): Promise<T> {
  if (write.verb === 'insert') return targets[0] ? watchInsert(search, write, targets[0], run) : run(write.sql);
  let conditions = write.where.length > 0 ? [textOf(write, write.where)] : [];
  let isHeld = false;
  for (const target of targets) {
    const held = await watchAlteration(search, write, target);
    // Under an outer join, one table's rows may come with none of another's.
    if (!held || targets.length > 1) continue;
    conditions = [...(held.replacesWhere ? [] : conditions), held.condition];
    isHeld = true;
  }
  return run(isHeld ? withWhere(write, conditions) : write.sql);
}

export function withWhere(write: Alteration, conditions: readonly string[]): string {
  const text = ` WHERE ${conditions.map((condition) => `(${condition})`).join(' AND ')} `;
  return edited(write.sql, [{ ...write.whereSpan, text }]);
}

/** One statement's parts, from before it runs until its outcome has been read. */
class RecordedWrite {
  /** The differences in the tables that the statement itself writes. */
  readonly found = { added: 0, changed: 0, removed: 0 };
  /** How much of the server's count may leave no difference behind. */
  traceless = 0;
  readonly #recording: Recording;
  readonly #pending: {
    seq: number;
    table: string;
    query: string;
    isCascade: boolean;
    part: PendingPart | undefined;
  }[] = [];
  /** For each foreign key, the parents' rows that may go or change their key. */
  readonly #passedOn: { key: ForeignKey; removes: boolean; parents: LookAlikes }[] = [];
  #isForeseen = true;
  #cells = 0;
  #isCascading = false;
  #isSent = false;
  #rowsPlanned = 0;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  /** Unless `isChecked`, it takes values that could not be put back, as a rollback must. */
  search(isChecked = true): RowSearch {
    const { connection, record, locksRows = false, cascades = [], mayReadAhead, ahead } = this.#recording;
    const found = async (part: PendingPart): Promise<void> => {
      if (isChecked)
        requireRestorable(
          this.#recording.realName?.(part.table) ?? part.table,
          part.columns,
          part.before,
          connection.packetBytes,
        );
      if (ahead && part.effect === 'add') {
        if (part.before.length > 0) throw new BeginAgain('locked');
        ahead.expect(`${regionQuery(part)} LIMIT 1`, []);
      }
      this.#isForeseen &&= isForeseen(part);
      this.#cells += part.before.length * part.columns.length;
      const adding = record.addPending(part);
      const kept = this.#cells <= KEPT_CELLS ? { ...part, expected: undefined } : undefined;
      const query = regionQuery(part, locksRows && part.effect !== 'add');
      this.#pending.push({ seq: record.lastSeq, table: part.table, query, isCascade: this.#isCascading, part: kept });
      await this.#beforeSending(adding);
      for (const key of cascades) if (key.parent === part.table && part.effect !== 'add') this.#passOn(key, part);
    };
    const count = (rows: number, traceless = 0): void => {
      if (!this.#isCascading) this.traceless += traceless;
      this.#rowsPlanned += rows;
    };
    return { connection, locksRows, needsWholeRows: cascades.length > 0, mayReadAhead, ahead, found, count };
  }

  async send(sending: () => Promise<StatementResult>): Promise<StatementResult> {
    const { connection, record, ahead } = this.#recording;
    await this.#watchCascades();
    await this.#beforeSending(this.#recording.allow?.(this.#rowsPlanned, (table) => this.#changesOf(table)));
    await this.#beforeSending(record.flush());
    if (ahead) {
      await ahead.lockAndConfirm();
      record.notes.unsentFrom = undefined;
      await this.#beforeSending(record.flush());
    }
    this.#isSent = true;
    try {
      return await sending();
    } finally {
      // MyISAM keeps the part of a write that came before its failure.
      if (connection.isAlive) await this.settle();
    }
  }

  async #beforeSending(wait: Promise<unknown> | undefined): Promise<void> {
    await (this.#recording.watchdog?.orLetGo(wait) ?? wait);
  }

  /** The tables must stay locked until the outcome has been read, so a blocked record is left to catch up. */
  #settlePart(part: SettledPart, seq?: number): Promise<void> {
    const { record, watchdog } = this.#recording;
    const settling = record.settle(part, seq);
    return watchdog?.orGoOn(settling) ?? settling;
  }

  /** Clears the parts of a statement that was never sent. Those of one that was cut off stay for the recovery. */
  async discardIfUnsent(): Promise<void> {
    if (this.#isSent) return;
    for (const { seq, table } of this.#pending.splice(0))
      await this.#settlePart({ table, columns: [], keyLength: 0, pairs: [] }, seq);
  }

  async #changesOf(table: string): Promise<PlannedChange[]> {
    const own = this.#pending.filter((pending) => pending.table === table);
    const parts = await Promise.all(own.map(({ seq }) => this.#recording.record.load<PendingPart>(seq)));
    return parts.flatMap(plannedChanges);
  }

  /** A large statement's tables are free as soon as its rows have been fetched, and those are compared afterwards. */
  async #readThenUnlock(): Promise<Map<string, LaterRows> | undefined> {
    const { connection, unlock } = this.#recording;
    if (!unlock || !this.#isForeseen || this.#rowsPlanned < BATCH_ROWS) return undefined;
    const read = await readForLater(
      connection,
      this.#pending.map(({ query }) => query),
    );
    if (read) await unlock();
    return read;
  }

  /** Reads the rows again. */
  async settle(): Promise<void> {
    const { connection, record, realName } = this.#recording;
    const read = await this.#readThenUnlock();
    const newRegions = new Set<string>();
    for (const pending of this.#pending.splice(0)) {
      const part = pending.part ?? (await record.load<PendingPart>(pending.seq));
      const settle = (rows: readonly Cell[][], seq?: number): Promise<void> => {
        const pairs = pairsOf(part, rows);
        for (const [kind, count] of pending.isCascade ? [] : pairs.map((pair) => countsOfPair(...pair)))
          this.found[kind] += count;
        const { columns, keyLength, table } = part;
        return this.#settlePart({ table: realName?.(table) ?? table, columns, keyLength, pairs }, seq);
      };
      const { query } = pending;
      const batches = read?.get(query);
      if (part.before.length > 0 || part.keyLength === 0) {
        await settle(batches?.flatMap((load) => load()) ?? (await connection.cells(query)), pending.seq);
        continue;
      }
      // The first batch takes the pending part's place last, so that a kill in between loses none.
      let first: Cell[][] | undefined;
      const take = async (rows: Cell[][]): Promise<void> => {
        if (first) await settle(rows);
        first ??= rows;
      };
      if (!newRegions.has(query)) await (batches ? takeEach(batches, take) : connection.inBatches(query, take));
      newRegions.add(query);
      await settle(first ?? [], pending.seq);
    }
  }

  #passOn(key: ForeignKey, { columns, before, effect }: PendingPart): void {
    const places = key.parentColumns.map((name) => columns.findIndex((column) => column.name === name));
    const named = places.map((place, at) => ({
      name: key.childColumns[at] ?? '',
      kind: columns[place]?.kind ?? 'long',
    }));
    const parents = new LookAlikes(named).add(before.map((row) => places.map((place) => row[place] ?? null)));
    if (effect !== 'change' && /CASCADE|SET/.test(key.onDelete))
      this.#passedOn.push({ key, parents, removes: key.onDelete === 'CASCADE' });
    if (effect !== 'remove' && /CASCADE|SET/.test(key.onUpdate)) this.#passedOn.push({ key, parents, removes: false });
  }

  /** A cascade touches the rows that a statement of its own on the child table would. */
  async #watchCascades(): Promise<void> {
    const watched = new Set<string>();
    this.#isCascading = true;
    for (const { key, parents, removes } of this.#passedOn) {
      const set = key.childColumns.map((name) => `${quoted(name)} = DEFAULT`);
      const head = removes ? `DELETE FROM ${quoted(key.child)}` : `UPDATE ${quoted(key.child)} SET ${set}`;
      const write = parseWrite(`${head} WHERE ${parents.condition(key.child)}`) as Alteration;
      if (parents.isEmpty || watched.has(write.sql)) continue;
      watched.add(write.sql);
      for (const target of await targetsOf(write, this.#recording.shapeOf))
        await watchAlteration(this.search(), write, target);
    }
  }
}

async function recorded(
  recording: Recording,
  write: WriteStatement | undefined,
  targets: readonly WrittenTable[],
  work: (statement: RecordedWrite) => Promise<StatementResult>,
): Promise<StatementResult> {
  const { connection, record, realName } = recording;
  const statement = new RecordedWrite(recording);
  for (const target of realName ? [] : targets) {
    const movesNodes =
      write?.verb !== 'update' ||
      ['tindex', 'absindex'].some((name) => columnNamed({ columns: setColumns(target) }, name));
    if (movesNodes) await noteTree(connection, record, target);
  }
  const result = await work(statement).catch(async (error: unknown) => {
    await statement.discardIfUnsent();
    throw error;
  });
  const { added, changed, removed } = statement.found;
  // The server counts twice a row that an INSERT has changed.
  const explained = added + removed + changed * (write?.verb === 'insert' ? 2 : 1) + statement.traceless;
  if (result.affectedRows > explained && !recording.writesOthers)
    record.noteUnrecorded(
      `some rows of ${targets.map(({ shape }) => realName?.(shape.name) ?? shape.name).join(' or ')}`,
    );
  return result;
}

/** Runs a statement with its rows in the record: as they were, before it runs, and as they are, afterwards. */
export function recordWrite(
  recording: Recording,
  write: WriteStatement,
  targets: readonly Target[],
): Promise<StatementResult> {
  return recorded(recording, write, targets, (statement) =>
    watchWrite(statement.search(), write, targets, async (sql, staged = []) => {
      const result = await statement.send(() => recording.connection.send(sql));
      return { ...result, warnings: [...staged, ...result.warnings] };
    }),
  );
}

/** The same for a plain INSERT of rows that are at hand. */
export function recordGivenRows(
  recording: Recording,
  sql: string,
  given: GivenRows,
  target: WrittenTable,
): Promise<StatementResult> {
  return recorded(recording, undefined, [target], async (statement) => {
    if (!(await watchGivenRows(statement.search(), target, given)))
      return watchInsert(statement.search(), parseWrite(sql) as Insert, target, (text) =>
        statement.send(() => recording.connection.send(text)),
      );
    return statement.send(() => {
      const sent = recording.connection.send(sql);
      given.meanwhile?.();
      return sent;
    });
  });
}

/** The same for a statement whose rows are known. They are read here unless `part` has them. */
export async function recordKnown(
  recording: Recording,
  shape: TableShape,
  part: Omit<PendingPart, 'alias'> | Pick<PendingPart, 'region' | 'effect'>,
  sql: string,
): Promise<void> {
  const statement = new RecordedWrite(recording);
  const place = { shape, alias: shape.name };
  await noteTree(recording.connection, recording.record, place);
  if ('before' in part) await statement.search(false).found({ ...part, alias: shape.name });
  else await watchRegion(statement.search(false), place, part);
  await statement.send(() => sendWithLongValues(recording.connection, sql));
}
