// The answer of `tool_history` and of `toolroom history`.
import type { JournalEntry } from '../../shared/api/activity.ts';
import type { FoundThing, ThingHistoryEntry } from '../../shared/api/thingHistory.ts';
import { refuse } from '../../shared/util/refusal.ts';
import type { CallLine, RowView, ShownValue, ThingChanges, ThingId } from '../../shared/writes/things.ts';
import type { Client } from './client.ts';

const FOUND_THINGS = 10;
/** Of one thing, and of each of several. */
const ENTRIES = { one: 30, several: 5 };
const SHOWN_CHANGES = 8;
const VALUE_CHARACTERS = 60;
const MOMENT = /^\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

const PUT_BACK: Record<ThingHistoryEntry['putBack'], string> = {
  yes: 'yes',
  undone: 'done already',
  changedSince: 'no, it has been changed since',
  notYours: "no, it is another person's call",
};

type Call = { call: number; at: string; by: string; topic?: string; command: string; changes: string[] };

/** `before` is given where there are older entries, and asks for them. */
export type ThingHistory = Omit<FoundThing, 'isGone' | 'changedAt'> & {
  deleted?: true;
  history: (Call & { put_back: string })[];
  before?: number;
};

type Common = { now: string; unread_calls?: number; note?: string };

type Things = Common & { things: ThingHistory[]; more?: true };

export type History = Things | (Common & { calls: (Call & { thing?: object; undone?: string })[]; before?: number });

function textOf({ text, name }: ShownValue): string {
  const shown = name ? `${name} (${text})` : (text ?? 'NULL');
  return shown.length > VALUE_CHARACTERS
    ? `${shown.slice(0, VALUE_CHARACTERS).replace(/[\ud800-\udbff]$/, '')}…`
    : shown || '""';
}

function rowChanges(thing: ThingId, { table, kind, name, values }: RowView): string[] {
  const where = table === thing.table ? '' : `${table}${name ? ` "${textOf({ text: name })}"` : ''}: `;
  if (kind !== 'changed') return [where + kind];
  const shown = values.filter(({ isStamp }) => !isStamp);
  return (shown.length > 0 ? shown : values).map(
    ({ column, before, after }) => `${where}${column}${before && after ? ` ${textOf(before)} → ${textOf(after)}` : ''}`,
  );
}

function changesOf(thing: ThingChanges): string[] {
  const all = [
    ...thing.rows.flatMap((row) => rowChanges(thing, row)),
    ...thing.files.map(({ path, kind }) => `files/${path}: ${kind}`),
  ];
  const isCut = all.length > SHOWN_CHANGES || thing.rowCount > thing.rows.length;
  return [...all.slice(0, SHOWN_CHANGES), ...(isCut ? [`… in ${thing.rowCount} row(s)`] : [])];
}

function lineChanges({ things, columns, only }: CallLine): string[] {
  if (only) return changesOf(only);
  return [
    ...things.slice(0, SHOWN_CHANGES).map(({ table, count }) => `${count} of ${table || 'files'}`),
    ...columns.map(({ table, column }) => `${table}.${column}`),
  ];
}

function callOf({ id, at, login, topic, unit, command }: JournalEntry, changes: string[]): Call {
  return { call: id, at: new Date(at).toISOString(), by: login, topic, command: `${unit} ${command}`.trim(), changes };
}

function commonOf(unreadCalls: number, note?: string): Common {
  const now = new Date().toISOString();
  if (unreadCalls === 0) return { now, note };
  return { now, unread_calls: unreadCalls, note: 'Some calls are still being read, and may be missing. Ask again.' };
}

async function historyOf(
  client: Client,
  asked: ThingId & { before?: number; limit: number; waits?: boolean },
  signal?: AbortSignal,
) {
  const { thing, entries, hasMore, unreadCalls } = await client.call('history.ofThing', asked, { signal });
  const { isGone, changedAt: _, ...named } = thing;
  const history = entries.map(({ call, change, putBack }) => ({
    ...callOf(call, changesOf(change)),
    put_back: PUT_BACK[putBack],
  }));
  const shown: ThingHistory = {
    ...named,
    deleted: isGone || undefined,
    history,
    before: hasMore ? history.at(-1)?.call : undefined,
  };
  return { shown, unreadCalls };
}

export async function readThingHistories(
  client: Client,
  asked: { find: string } | (ThingId & { before?: number }),
  signal?: AbortSignal,
): Promise<Things> {
  if (!('find' in asked)) {
    const { shown, unreadCalls } = await historyOf(client, { ...asked, limit: ENTRIES.one }, signal);
    const note =
      'No kept call that you may see has changed it. A product is in the table store, and an order in orders.';
    return { things: [shown], ...commonOf(unreadCalls, shown.history.length === 0 ? note : undefined) };
  }
  const search = { text: asked.find, limit: FOUND_THINGS, isThorough: true };
  const { things: found, hasMore, unreadCalls } = await client.call('history.find', search, { signal });
  const limit = found.filter(({ changedAt }) => changedAt).length > 1 ? ENTRIES.several : ENTRIES.one;
  const things: ThingHistory[] = [];
  for (const { table, id, name, code, changedAt } of found)
    things.push(
      changedAt
        ? (await historyOf(client, { table, id, limit, waits: false }, signal)).shown
        : { table, id, name, code, history: [] },
    );
  const none = 'Nothing that you may see has that name, article or number. Try fewer words, or the start of one.';
  const note = hasMore ? 'More things match. Add a word to narrow them.' : found.length === 0 ? none : undefined;
  return { things, more: hasMore || undefined, ...commonOf(unreadCalls, note) };
}

async function readCallsSince(client: Client, moment: string, before: number | undefined): Promise<History> {
  // A date alone would be read as UTC, and one with a time as local.
  const since = Date.parse(moment.length === 10 ? `${moment}T00:00` : moment.replace(' ', 'T'));
  if (!MOMENT.test(moment) || !(since >= 0)) refuse('since is a date, such as 2026-09-30 or 2026-09-30T14:00Z.');
  const { calls, hasMore, unreadCalls } = await client.call('history.since', { since, before });
  return {
    calls: calls.map((call) => {
      const { table, id, name } = call.line?.only ?? {};
      return {
        ...callOf(call, call.line ? lineChanges(call.line) : []),
        thing: id === undefined ? undefined : { table, id, name },
        undone: call.undoneBy ? 'wholly' : call.partlyUndone && 'in part',
      };
    }),
    before: hasMore ? calls.at(-1)?.id : undefined,
    ...commonOf(unreadCalls),
  };
}

type Asked = { find?: string; table?: string; id?: string | number; since?: string; before?: number };

export function readHistory(client: Client, { find, table, id, since, before }: Asked): Promise<History> {
  const given = [find, table ?? id, since].filter((value) => value !== undefined);
  if (given.length === 1 && find !== undefined && before === undefined) return readThingHistories(client, { find });
  if (given.length === 1 && since !== undefined) return readCallsSince(client, since, before);
  if (given.length === 1 && table !== undefined && id !== undefined)
    return readThingHistories(client, { table, id: String(id), before });
  return refuse('Give one of these: find, or table with id, or since. before goes with the last two.');
}
