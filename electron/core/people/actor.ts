import { type Actor, holds, OWNER_ID, rights } from '../../../shared/access/rights.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { raw, type Sql, sql } from '../database/sql.ts';
import { hasColumn } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

const APP_OPERATIONS = raw([...new Set(Object.values(rights).flat())].map((name) => `'${name}'`).join(', '));

/** The second group of the user row `u`, which only 402 has. */
export function addedGroup(store: Store): Sql {
  return hasColumn(store.coreSchema, 'user', 'add_group_id') ? sql`u.add_group_id` : sql`0`;
}

/** True where the grant row `r` belongs to the user row `u` or to a group of theirs. 0 and NULL both mean nobody. It is `Access` in SQL. */
export function reachesUser(store: Store): Sql {
  return sql`(r.user_id = u.id OR (r.group_id > 0 AND r.group_id IN (u.group_id, ${addedGroup(store)})))`;
}

/** True where a row grants the command row `c` to the user row `u`. */
export function hasGrant(store: Store): Sql {
  return sql`EXISTS (SELECT 1 FROM {DBNICK}_agent_tool_right r WHERE r.command_id = c.id AND ${reachesUser(store)})`;
}

/** True where the actor holds the command row `c`. */
export function holdsCommand(store: Store, actor: Actor): Sql {
  if (holds(actor, 'saveRegistry')) return sql`TRUE`;
  return sql`(SELECT ${hasGrant(store)} FROM {DBNICK}_user u WHERE u.id = ${actor.id})`;
}

export type ActorRow = {
  login: string;
  userName: string;
  blocked: number;
  mainGroup: unknown;
  addedGroup: unknown;
  /** `command from to`, comma-separated. */
  granted: string | null;
};

/** An operation's allowed hours, if the store's clock is outside them. */
export function closedHoursOf(store: Store, from: string, to: string): string | undefined {
  const time = store.now().slice(11);
  const isWithin = from === to || (from < to ? from <= time && time <= to : from <= time || time <= to);
  return isWithin ? undefined : `${from} - ${to}`;
}

/** The columns of an `ActorRow`, for a query on the user row `u`. */
export function actorColumns(store: Store, userId: number): Sql {
  // The subquery names the user itself, so that it runs once however many rows the query has.
  const granted = sql`(
    SELECT GROUP_CONCAT(CONCAT_WS(' ', o.command, TIME(o.allow_from), TIME(o.allow_to)))
    FROM {DBNICK}_user u JOIN {DBNICK}_oper o JOIN {DBNICK}_oper_right r ON r.oper_id = o.id
    WHERE u.id = ${userId} AND o.command IN (${APP_OPERATIONS}) AND ${reachesUser(store)})`;
  return sql`u.login, u.name AS userName, u.is_blocked AS blocked, u.group_id AS mainGroup,
    ${addedGroup(store)} AS addedGroup, ${userId === OWNER_ID ? sql`NULL` : granted} AS granted`;
}

export function toActor(store: Store, userId: number, row: ActorRow | undefined): Actor {
  if (!row) throw new Refusal('denied', say.noActor(userId));
  if (row.blocked) throw new Refusal('denied', say.blocked(row.login));
  const groupIds = [...new Set([Number(row.mainGroup), Number(row.addedGroup)])].filter((id) => id > 0);
  const actor: Actor = { id: userId, login: row.login, name: row.userName, groupIds, operations: [], closedHours: {} };
  for (const entry of new Set(row.granted?.split(','))) {
    const [operation = '', from = '', to = ''] = entry.split(' ');
    const hours = closedHoursOf(store, from, to);
    if (hours) actor.closedHours[operation] = hours;
    else actor.operations.push(operation);
  }
  return actor;
}

/** Reads an employee with their rights. Never cached: other programs edit the same tables. */
export async function readActor(store: Store, userId: number): Promise<Actor> {
  const row = await store.db.first<ActorRow>(
    sql`SELECT ${actorColumns(store, userId)} FROM {DBNICK}_user u WHERE u.id = ${userId}`,
  );
  return toActor(store, userId, row);
}

/** Logins have no unique key, so one that two people share names nobody. */
export async function userIdOfLogin(store: Store, login: string): Promise<number> {
  const [user, namesake] = await store.db.rows<{ id: number }>(
    sql`SELECT id FROM {DBNICK}_user WHERE login = ${login}`,
  );
  if (!user) throw new Refusal('signed_out', say.noLogin(login));
  if (namesake) throw new Refusal('signed_out', say.sharedLogin(login));
  return user.id;
}
