import { type Actor, holds } from '../../../shared/access/rights.ts';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { readCalls, visibleCalls } from '../activity/readJournal.ts';
import { list, type Queryable, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

const MOST_CALLS = 5000;

export async function readCall(store: Store, actor: Actor, id: number): Promise<JournalEntry> {
  const [call] = await readCalls(store, visibleCalls(actor, { id }), 1);
  if (!call) throw new Refusal('not_found', say.noCall(id));
  return call;
}

function requireKept({ id, verdict, written, isKept }: JournalEntry): void {
  if (verdict === 'running') throw new Refusal('busy', say.stillRunning(id));
  if (!written) throw new Refusal('invalid', say.changedNothing(id));
  if (!isKept) throw new Refusal('not_found', say.notKept(id));
}

/** The calls to undo, oldest first. */
export async function chooseCalls(
  store: Store,
  actor: Actor,
  of: number[] | { conversation: string },
): Promise<JournalEntry[]> {
  const chosen = Array.isArray(of)
    ? sql`${visibleCalls(actor, {})} AND id IN (${list(of)})`
    : sql`${visibleCalls(actor, of)} AND (written IS NOT NULL OR holder IS NOT NULL) AND undoes IS NULL AND undone_by IS NULL`;
  const calls = (await readCalls(store, chosen, MOST_CALLS + 1)).sort((a, b) => a.id - b.id);
  for (const id of Array.isArray(of) ? of : [])
    if (!calls.some((call) => call.id === id)) await readCall(store, actor, id);
  if (calls.length === 0) throw new Refusal('not_found', say.nothingLeft);
  if (calls.length > MOST_CALLS) throw new Refusal('too_large', say.tooManyCalls(MOST_CALLS));
  for (const call of calls) {
    requireKept(call);
    if (call.undoneBy) throw new Refusal('conflict', say.undoneAlready(call.id, call.undoneBy));
    if (call.callerId !== actor.id && !holds(actor, 'saveModules')) throw new Refusal('denied', say.notYours(call.id));
  }
  return calls;
}

/** Undoing an undo gives its calls back, and so on down the chain. */
export async function markUndone(db: Queryable, ids: readonly number[], by: number | null): Promise<void> {
  await db.run(sql`UPDATE {DBNICK}_toolroom_call SET undone_by = ${by} WHERE id IN (${list(ids)})`);
  const undos = await db.rows<{ id: string; undoes: string }>(
    sql`SELECT id, undoes FROM {DBNICK}_toolroom_call WHERE id IN (${list(ids)}) AND undoes IS NOT NULL`,
  );
  for (const { id, undoes } of undos) await markUndone(db, JSON.parse(undoes), by === null ? Number(id) : null);
}
