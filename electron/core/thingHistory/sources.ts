// Where a view of changes takes its rows from: a record, a request, a console's rehearsal or the plan of an undo.
import { chunk } from 'es-toolkit';
import { requireRight } from '../../../shared/access/rights.ts';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import type { ChangesSource } from '../../../shared/api/thingHistory.ts';
import { type Changes, type Conflict, countsOf, NO_CHANGES } from '../../../shared/writes/changes.ts';
import type { CallLine, ChangesView, ThingChanges, ThingId } from '../../../shared/writes/things.ts';
import { withLines } from '../activity/readJournal.ts';
import { readPrediction } from '../engine/keptPredictions.ts';
import { readKept, readRequest } from '../guards/requests.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import type { Context } from '../store/context.ts';
import { type Grouped, type Grouping, groupByThings, withGrouping } from '../things/groupByThings.ts';
import { thingKey } from '../things/indexRows.ts';
import { Names } from '../things/names.ts';
import { chooseCalls, readCall, type UndoSubject } from '../undo/chooseCalls.ts';
import { readStaying } from '../undo/marks.ts';
import { restoreCalls } from '../undo/restoreCalls.ts';
import { plannedBatches, showConflicts, showPlan } from '../undo/showPlan.ts';
import type { UndoParts } from '../undo/undo.ts';
import { requireMayUndo } from '../undo/undoRights.ts';
import { netFiles } from '../writes/files.ts';
import { type ChangeBatch, idOf, netChanges, type RowChange } from '../writes/net.ts';
import { type Prediction, predictedRows, rowDifferences } from '../writes/prediction.ts';
import { readRecord } from '../writes/storedRecord.ts';
import { changesOf, pageFor, Summary } from '../writes/summary.ts';
import { rowName } from '../writes/things.ts';

type SourceContext = Context<UndoParts>;

export type Rows = Grouped & {
  names: Names;
  isUndone?(thing: string): boolean;
  /** The things that conflicts keep, each with those of its conflicts that are told. */
  kept?: Map<string, Conflict[]>;
  differing?: Map<string, NonNullable<ThingChanges['differs']>>;
  /** The rows of the last showing that are no longer changed. */
  dropped?: Grouped;
};

export type Loaded = { counts: Changes; state: ChangesView['rows']; line?: CallLine; rows?: Rows };

function grouped(
  { store, php }: SourceContext,
  group: (grouping: Grouping, names: Names) => Promise<Omit<Rows, 'names'>>,
): Promise<Rows> {
  return withGrouping(store, php.connections, async (grouping, names) => ({
    ...(await group(grouping, names)),
    names,
  }));
}

async function ofCall(context: SourceContext, id: number): Promise<Loaded> {
  const { store, actor } = context;
  const call = await readCall(store, actor, id);
  const isRunning = call.verdict === 'running';
  const maySee = pageFor(actor) !== undefined;
  if (!isRunning && (!call.isKept || !maySee)) {
    const [{ line } = call] = await withLines(store, [call], maySee);
    return { counts: call.written ?? NO_CHANGES, state: !maySee ? 'hidden' : call.written ? 'gone' : 'all', line };
  }
  const record = await readRecord(store.db, call.steps ?? [id]);
  const counts = call.written ?? (await changesOf(store, record, undefined));
  if (!maySee) return { counts, state: 'hidden' };
  const staying = call.partlyUndone && (await readStaying(store.db, id));
  const rows = await grouped(context, (grouping) =>
    groupByThings(grouping, netChanges(record.parts, BATCH_ROWS), netFiles(record.notes.files)),
  );
  const isUndone = (thing: string): boolean =>
    call.undoneBy !== undefined || staying?.has(thingKey(rows.names.thingIdOf(thing))) === false;
  return { counts, state: 'all', rows: { ...rows, isUndone } };
}

async function* batchesOf({ catalog }: Grouping, tables: Record<string, RowChange[]>): AsyncGenerator<ChangeBatch> {
  for (const [table, all] of Object.entries(tables)) {
    const { key = [], columns = [] } = (await catalog.shapeOf({ table })) ?? {};
    const kinds = {
      table,
      key: key.map(({ name }) => name),
      columns: columns.map(({ name, kind }) => ({ name, kind })),
    };
    for (const changes of chunk(all, BATCH_ROWS)) yield { ...kinds, changes };
  }
}

async function ofPrediction(context: SourceContext, shown: Prediction, earlier?: Prediction | null): Promise<Loaded> {
  const rows = await grouped(context, async (grouping) => {
    const now = await groupByThings(grouping, batchesOf(grouping, predictedRows(shown)), shown.paths ?? []);
    if (!earlier) return now;
    const { marks, dropped: lost } = rowDifferences(earlier, shown);
    const dropped = await groupByThings(grouping, batchesOf(grouping, lost), []);
    const states = new Map<string, Set<string | undefined>>();
    const note = (thing: string, mark: string | undefined): void =>
      void states.set(thing, (states.get(thing) ?? new Set<string | undefined>()).add(mark));
    for await (const { table, changes } of now.batches())
      for (const { id, thing } of changes) note(thing, marks.get(rowName(table, id)));
    for await (const { changes } of dropped.batches()) for (const { thing } of changes) note(thing, 'dropped');
    const differing: Rows['differing'] = new Map();
    for (const [thing, [first, ...others]] of states)
      if (others.length > 0 || first) differing.set(thing, others.length > 0 ? 'other' : (first as 'new'));
    return { ...now, differing, dropped };
  });
  const summary = new Summary(undefined);
  for await (const batch of rows.batches()) summary.add(batch);
  return { counts: await summary.changes(context.store, rows.files), state: 'all', rows };
}

async function ofUndo(context: SourceContext, of: UndoSubject, only?: readonly ThingId[]): Promise<Loaded> {
  const { store, actor } = context;
  const { calls, stored, commands } = await chooseCalls(context, of, only);
  await requireMayUndo(context, calls, commands);
  const { plan, files, way } = await restoreCalls(context, stored, [], undefined, false);
  const counts = await showPlan(store, plan, files, stored.notes.unrecorded, undefined);
  if (!pageFor(actor)) return { counts, state: 'hidden' };
  const kept = new Map([...way.keptThings()].map((thing): [string, Conflict[]] => [thing, []]));
  const conflicts = await showConflicts(store, plan);
  for (const [at, { thing }] of plan.conflicts.shown.entries())
    kept.set(thing, [...(kept.get(thing) ?? []), conflicts[at] as Conflict]);
  const rows = { batches: () => plannedBatches(plan), files, kept, names: await Names.read(store) };
  return { counts, state: 'all', rows };
}

/** A request that will not run keeps only the rows that it showed first, with their secrets masked. */
function firstRows({ store, schema }: Names, { tables }: Changes): ChangeBatch[] {
  return tables.map(({ table, rows = { key: [], added: [], changed: [], removed: [] } }) => ({
    table: schema.has(table) ? `${store.db.nick}_${table}` : table,
    key: rows.key,
    columns: [],
    changes: [
      ...rows.added.map((after) => ({ before: null, after })),
      ...rows.changed,
      ...rows.removed.map((before) => ({ before, after: null })),
    ].map(({ before, after }) => {
      const row = { ...before, ...after };
      const cells = rows.key.length > 0 ? rows.key.map((name) => row[name] ?? null) : Object.values(row);
      return { id: idOf(cells, rows.key.length), before, after };
    }),
  }));
}

async function ofRequest(context: SourceContext, { id, state, ranAs, changes }: HeldRequest): Promise<Loaded> {
  const { store, actor } = context;
  if (ranAs?.written) return ofCall(context, ranAs.call);
  const counts = countsOf(changes ?? NO_CHANGES);
  if (!pageFor(actor)) return { counts, state: 'hidden' };
  const shown = await readKept(store.db, id, 'prediction');
  if (shown) return { ...(await ofPrediction(context, shown, await readKept(store.db, id, 'earlier'))), counts };
  const { work } = (state === 'waiting' && (await readKept(store.db, id, 'work'))) || {};
  if (work && 'undo' in work) return ofUndo(context, work.undo, work.only);
  const rows = await grouped(context, (grouping, names) =>
    groupByThings(grouping, firstRows(names, changes ?? NO_CHANGES), []),
  );
  return { counts, state: 'first', rows };
}

export async function loadChanges(context: SourceContext, source: ChangesSource): Promise<Loaded> {
  if ('call' in source) return ofCall(context, source.call);
  if ('undo' in source) return ofUndo(context, source.undo, source.only);
  if ('request' in source) {
    requireRight(context.actor, 'saveRegistry');
    return ofRequest(context, await readRequest(context.store, source.request));
  }
  const shown = await readPrediction(context, source.rehearsal);
  if (!shown) return { counts: NO_CHANGES, state: 'gone' };
  const earlier = source.earlier ? await readPrediction(context, source.earlier) : undefined;
  const loaded = await ofPrediction(context, shown, earlier);
  return pageFor(context.actor) ? loaded : { counts: loaded.counts, state: 'hidden' };
}
