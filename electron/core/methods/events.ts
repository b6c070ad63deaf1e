import { pickBy } from 'es-toolkit';
import { identifier, list, type Queryable, raw, type Sql, sql } from '../database/sql.ts';
import { hasColumn, readSchema } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { many, misuse, scalar, text, truthy, whole } from './arguments.ts';
import { type MethodGroup, type ModuleCall, ReadyJson } from './moduleCall.ts';
import { noneIfAbsent, typedRows } from './typedRows.ts';

const FIRST_STATE = 'ALONE';

type StoreEvent = {
  authorId: number | null;
  principalId: number | null;
  key: string;
  state: string;
  /** JSON. */
  data: string;
  /** Ids joined by commas. With both empty, it is for everyone. */
  users: string;
  groups: string;
};

/** Writes each value under the name that this store's table has for it. */
async function insertEvent(
  db: Queryable,
  columns: readonly string[],
  event: StoreEvent,
  time: string,
): Promise<number> {
  const { authorId, principalId, key, state, data, users, groups } = event;
  const everyForm = {
    ...{ key_name: key, state, data, date_time: time },
    ...{ user_ids: users, group_ids: groups, proxy_id: principalId },
    ...{ for_users: users, for_groups: groups, princ_id: principalId, user_id: authorId },
  };
  const row = pickBy(everyForm, (value, column) => value !== null && columns.includes(column));
  const { insertId } = await db.run(
    sql`INSERT INTO {DBNICK}_user_event (${list(Object.keys(row).map(identifier))}) VALUES (${list(Object.values(row))})`,
  );
  return Number(insertId);
}

/** Writes the event that the owner has tied to an operation, if there is one. Returns the tables that it wrote. */
export async function addOperationEvent(store: Store, userId: number, command: string): Promise<string[]> {
  if (!hasColumn(store.coreSchema, 'oper', 'event_key')) return [];
  const tied = await store.db.first<{ event_key: string; event_state: string }>(
    sql`SELECT event_key, event_state FROM {DBNICK}_oper WHERE command = ${command} AND event_key <> ''`,
  );
  const columns = tied && (await readSchema(store.db, ['user_event'])).get('user_event')?.map(({ name }) => name);
  if (!tied || !columns) return [];
  const data = JSON.stringify(columns.includes('user_id') ? { command } : { user_id: userId, command });
  const event = {
    authorId: userId,
    principalId: null,
    key: tied.event_key,
    state: tied.event_state || FIRST_STATE,
    data,
  };
  await insertEvent(store.db, columns, { ...event, users: '', groups: '' }, store.now());
  return ['user_event'];
}

function recipients(ids: unknown, name: string): string {
  const each = many(ids).flatMap((id) => (typeof id === 'string' ? id.split(',').filter(Boolean) : id));
  return [...new Set(each.map((id) => whole(id, `each id of ${name}`)))].join(',');
}

function dataOf(stored: unknown): ReadyJson {
  try {
    return new ReadyJson(JSON.parse(String(stored)) === null ? '[]' : String(stored));
  } catch {
    return new ReadyJson('[]');
  }
}

/** A condition that an empty value switches off. */
function filter(condition: string, value: unknown): Sql {
  return truthy(value) ? sql`AND ${raw(condition)} ${scalar(value, condition)}` : sql``;
}

async function readEvents(call: ModuleCall, rest: Sql): Promise<Map<string, unknown>[]> {
  const rows = await typedRows(call, sql`SELECT * FROM {DBNICK}_user_event WHERE TRUE ${rest}`).catch(noneIfAbsent);
  return rows.map((row) => new Map(Object.entries({ ...row, data: dataOf(row.data) })));
}

async function readEvent(call: ModuleCall, rest: Sql): Promise<ReadyJson> {
  return ReadyJson.of((await readEvents(call, rest))[0] ?? []);
}

export const eventMethods = {
  // The shim has put the arguments of either form in this order, and encoded the data.
  async SysUserEventAdd(call, author, principal, key, state, data, users, groups) {
    const columns = (await call.session.catalog.shapeOf({ table: `${call.store.db.nick}_user_event` }))?.names;
    if (!columns) throw misuse('this store has no table user_event, which came with Melbis Shop 6.5.1');
    const event: StoreEvent = {
      authorId: whole(author, '$authorId') || null,
      principalId: whole(principal, '$princId') || null,
      key: text(key, '$key'),
      state: text(state || FIRST_STATE, '$state'),
      data: String(data),
      users: recipients(users, '$users'),
      groups: recipients(groups, '$groups'),
    };
    return insertEvent(call.session, columns, event, call.store.now());
  },
  async SysUserEventList(call, fromId, key, state, limit) {
    const chosen = sql`AND id > ${whole(fromId, '$fromId')} ${filter('key_name =', key)} ${filter('state =', state)}`;
    const count = raw(String(Math.max(0, whole(limit ?? 100, '$limit'))));
    return ReadyJson.of(await readEvents(call, sql`${chosen} ORDER BY id LIMIT ${count}`));
  },
  SysUserEventLoad: (call, id) => readEvent(call, sql`AND id = ${whole(id, '$id')}`),
  SysUserEventLast: (call, key, state, before) =>
    readEvent(
      call,
      sql`${filter('key_name =', key)} ${filter('state =', state)} ${filter('date_time <', before)} ORDER BY id DESC LIMIT 1`,
    ),
  async SysUserEventState(call, event, state, from) {
    const id = whole(event, '$id');
    const { affectedRows } = await call.session.run(
      sql`UPDATE {DBNICK}_user_event SET state = ${text(state, '$state')} WHERE id = ${id} ${filter('state =', from)}`,
    );
    if (affectedRows > 0) return 'ACCEPT';
    const [row] = await call.session.rows<{ state: string }>(
      sql`SELECT state FROM {DBNICK}_user_event WHERE id = ${id}`,
    );
    if (!row) return 'ABSENT';
    return !truthy(from) || (from === state && row.state === from) ? 'ACCEPT' : 'TAKEN';
  },
  async SysUserEventClear(call, before, states) {
    const names = many(states).map((state) => text(state, '$states'));
    const chosen = names.length > 0 ? sql`AND state IN (${list(names)})` : sql``;
    return (
      await call.session.run(
        sql`DELETE FROM {DBNICK}_user_event WHERE date_time < ${text(before, '$before')} ${chosen}`,
      )
    ).affectedRows;
  },
} satisfies MethodGroup;
