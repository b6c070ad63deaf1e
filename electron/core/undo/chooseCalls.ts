import { sumBy } from 'es-toolkit';
import { type Actor, holds } from '../../../shared/access/rights.ts';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { SQL_EXECUTE } from '../../../shared/api/queries.ts';
import { commandAddress } from '../../../shared/registry/registry.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sizeOf } from '../../../shared/writes/changes.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import { callsInForce } from '../activity/conversation.ts';
import { readCalls, visibleCalls } from '../activity/readJournal.ts';
import { list, sql } from '../database/sql.ts';
import type { Context } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { isFolder } from '../things/groupByThings.ts';
import { type IndexedThing, thingKey } from '../things/indexRows.ts';
import { withOnlyRows } from '../things/someRows.ts';
import type { ThingIndex } from '../things/thingIndex.ts';
import { readRecord, type StoredRecord } from '../writes/storedRecord.ts';
import { rowName } from '../writes/things.ts';
import { readStaying } from './marks.ts';
import type { Restorable } from './wayBack.ts';
import { say } from './wordings.ts';

const MOST_CALLS = 5000;

export type UndoSubject = number[] | { conversation: string };

export type Chosen = {
  /** Those that have the records, oldest first. */
  calls: JournalEntry[];
  /** The calls as they were named: a pool by its own number. */
  ids: number[];
  /** Without what has been put back already. `only` names the rows of the chosen things. */
  stored: StoredRecord & Pick<Restorable, 'only' | 'wholeParts'>;
  commands: string[];
  /** Rows and files. */
  size: number;
  /** It is not all that the calls did. */
  isPartial: boolean;
  callsNotKept: number;
};

export async function readCall(store: Store, actor: Actor, id: number): Promise<JournalEntry> {
  const [call] = await readCalls(store, visibleCalls(actor, { id }), 1);
  if (!call) throw new Refusal('not_found', say.noCall(id));
  return call;
}

function requireUndoable(actor: Actor, { id, verdict, written, isKept, undoneBy, callerId }: JournalEntry): void {
  if (verdict === 'running') throw new Refusal('busy', say.stillRunning(id));
  if (!written) throw new Refusal('invalid', say.changedNothing(id));
  if (!isKept) throw new Refusal('not_found', say.notKept(id));
  if (undoneBy) throw new Refusal('conflict', say.undoneAlready(id, undoneBy));
  if (callerId !== actor.id && !holds(actor, 'saveModules')) throw new Refusal('denied', say.notYours(id));
}

/** A plain pool stands for those of its steps that have not been undone. */
async function namedCalls(store: Store, actor: Actor, ids: readonly number[]): Promise<JournalEntry[]> {
  const named = await readCalls(store, sql`${visibleCalls(actor, {})} AND id IN (${list(ids)})`, ids.length);
  for (const id of ids) if (!named.some((call) => call.id === id)) await readCall(store, actor, id);
  for (const call of named) requireUndoable(actor, call);
  const stepIds = named.flatMap(({ steps }) => steps ?? []).filter((id) => !ids.includes(id));
  if (stepIds.length > MOST_CALLS) throw new Refusal('too_large', say.tooManyCalls(MOST_CALLS));
  const steps = stepIds.length > 0 ? await readCalls(store, sql`id IN (${list(stepIds)})`, stepIds.length) : [];
  return [...named.filter((call) => !call.steps), ...steps.filter(({ undoneBy }) => !undoneBy)];
}

/** For each call that is to go back only in part, its things that still can. `chosen` are those of them that `only` names. */
async function thingsToUndo(
  { store, thingIndex }: Context<{ thingIndex: ThingIndex }>,
  calls: readonly JournalEntry[],
  only: readonly ThingId[] | undefined,
): Promise<Map<number, { staying: IndexedThing[]; chosen: IndexedThing[] }>> {
  const partial = calls.filter(({ partlyUndone }) => only || partlyUndone);
  const indexed = await (partial.length > 0 ? thingIndex.thingsOf(partial.map(({ id }) => id)) : undefined);
  const wanted = only && new Set(only.map(thingKey));
  const [changed, found] = [new Set<string>(), new Set<string>()];
  const result = new Map<number, { staying: IndexedThing[]; chosen: IndexedThing[] }>();
  for (const { id, partlyUndone } of partial) {
    const keys = partlyUndone && (await readStaying(store.db, id));
    const all = indexed?.get(id) ?? [];
    const staying = all.filter((thing) => keys?.has(thingKey({ ...thing, id: thing.head ?? thing.id })) !== false);
    const chosen = staying.filter((thing) => (wanted ? wanted.has(thingKey(thing)) : !thing.head));
    for (const thing of all) changed.add(thingKey(thing));
    for (const thing of chosen) found.add(thingKey(thing));
    result.set(id, { staying, chosen });
  }
  const lacking = [...(wanted ?? [])].find((key) => !found.has(key));
  if (lacking === undefined) return result;
  throw changed.has(lacking)
    ? new Refusal('conflict', say.thingUndone(lacking))
    : new Refusal('not_found', say.noSuchThing(lacking));
}

/** What an undo is to take back. */
export async function chooseCalls(
  context: Context<{ thingIndex: ThingIndex }>,
  of: UndoSubject,
  only?: readonly ThingId[],
): Promise<Chosen> {
  const { store, actor } = context;
  const all = await (Array.isArray(of) ? namedCalls(store, actor, of) : callsInForce(store, actor, of, MOST_CALLS + 1));
  if (all.length > MOST_CALLS) throw new Refusal('too_large', say.tooManyCalls(MOST_CALLS));
  const kept = all.filter(({ isKept, verdict }) => Array.isArray(of) || isKept || verdict === 'running');
  if (kept.length === 0) throw new Refusal('not_found', all[0] ? say.notKept(all[0].id) : say.nothingLeft);
  for (const call of kept) requireUndoable(actor, call);
  const things = await thingsToUndo(context, kept, only);
  const calls = kept.filter(({ id }) => !only || things.get(id)?.chosen.length).sort((a, b) => a.id - b.id);
  const rowsOf = (some: readonly IndexedThing[] = []): string[] => some.flatMap(({ rows }) => rows);
  const staying = new Map(
    calls.filter((call) => call.partlyUndone).map(({ id }) => [id, new Set(rowsOf(things.get(id)?.staying))]),
  );
  const ids = calls.map(({ id }) => id);
  const stored = await readRecord(
    store.db,
    ids,
    (id, file) => isFolder(file) || staying.get(id)?.has(rowName('', file.path)) !== false,
  );
  const parts = stored.parts.map((part) => {
    const rows = staying.get(part.callId);
    return rows ? withOnlyRows(part, rows) : part;
  });
  const own = calls
    .filter(({ unit, command }) => unit || command === SQL_EXECUTE)
    .map(({ unit, command }) => commandAddress(unit, command));
  return {
    calls,
    ids: Array.isArray(of) ? [...new Set(of)].sort((a, b) => a - b) : ids,
    stored: {
      ...stored,
      parts,
      wholeParts: things.size > 0 ? stored.parts : undefined,
      only: only && new Set(ids.flatMap((id) => rowsOf(things.get(id)?.chosen))),
    },
    commands: [...new Set([...own, ...stored.notes.commands])],
    size: sumBy(calls, ({ id, written }) =>
      things.has(id) ? rowsOf(things.get(id)?.chosen).length : written ? sizeOf(written) : 0,
    ),
    isPartial: things.size > 0,
    callsNotKept: all.length - kept.length,
  };
}
