import type { Actor } from '../../../shared/access/rights.ts';
import type { Conversation, JournalEntry } from '../../../shared/api/activity.ts';
import { list, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { readCalls, topicOf, visibleCalls } from './readJournal.ts';

const MOST_COUNTED = 10_000;

/** Whether these calls, or those that they undid in their turn, are of this conversation. */
async function leadsInto(store: Store, ids: readonly number[], conversation: string): Promise<boolean> {
  const calls = await store.own.rows<{ conversation: string; undoes: string | null }>(
    sql`SELECT DISTINCT conversation, undoes FROM {DBNICK}_toolroom_call WHERE id IN (${list(ids)})`,
  );
  if (calls.some((call) => call.conversation === conversation)) return true;
  const earlier = calls.flatMap(({ undoes }): number[] => JSON.parse(undoes ?? '[]'));
  return earlier.length > 0 && leadsInto(store, earlier, conversation);
}

/**
 * The calls by which the store differs from what it would be without a conversation. An undo of the conversation's own
 * call is not among them, since that call's mark tells what stands of the two.
 */
export async function callsInForce(
  store: Store,
  actor: Actor,
  { conversation }: { conversation: string },
  limit: number,
): Promise<JournalEntry[]> {
  const wrote = sql`(written IS NOT NULL OR holder IS NOT NULL) AND steps IS NULL AND undone_by IS NULL`;
  const calls: JournalEntry[] = [];
  for (const call of await readCalls(store, sql`${visibleCalls(actor, { conversation })} AND ${wrote}`, limit))
    if (!call.undoes || !(await leadsInto(store, call.undoes, conversation))) calls.push(call);
  return calls;
}

export async function readConversation(store: Store, actor: Actor, conversation: string): Promise<Conversation> {
  const row = await store.own.first<Record<'calls' | 'firstAt' | 'lastAt', string | null>>(sql`
    SELECT COUNT(*) AS calls, MIN(at) AS firstAt, MAX(at) AS lastAt FROM {DBNICK}_toolroom_call
    WHERE ${visibleCalls(actor, { conversation })} AND steps IS NULL`);
  const inForce = await callsInForce(store, actor, { conversation }, MOST_COUNTED);
  return {
    topic: topicOf(conversation),
    calls: Number(row?.calls ?? 0),
    firstAt: Number(row?.firstAt ?? 0),
    lastAt: Number(row?.lastAt ?? 0),
    undoable: inForce.filter(({ isKept }) => isKept).length,
  };
}
