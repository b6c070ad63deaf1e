import { OWNER_ID } from '../../../shared/access/rights.ts';
import { reachesUser } from '../people/actor.ts';
import { type Sql, sql } from '../store/sql.ts';
import { misuse, scalar, text, whole } from './arguments.ts';
import { type MethodGroup, type ModuleCall, ReadyJson } from './moduleCall.ts';

/** Everything, or the names that are held, each with its id. */
type Held = true | Map<string, number>;

function employee(user: unknown): number {
  const userId = whole(user, '$userId');
  if (userId <= 0) throw misuse('$userId must be the id of an employee');
  return userId;
}

/** `joins` leads from the user `u`, through the right `r`, to the object `o`. */
async function heldThrough(call: ModuleCall, userId: number, name: Sql, joins: Sql): Promise<Held> {
  const rows = await call.session.rows<{ name: string; id: string }>(sql`
    SELECT DISTINCT ${name} AS name, o.id FROM {DBNICK}_user u ${joins}
    WHERE u.id = ${userId} AND u.is_blocked = 0 AND ${name} <> ''`);
  return new Map(rows.map((row) => [row.name, Number(row.id)]));
}

async function operationsOf(call: ModuleCall, userId: number): Promise<Held> {
  if (userId === OWNER_ID) return true;
  const joins = sql`JOIN {DBNICK}_oper_right r ON ${reachesUser(call.store)} JOIN {DBNICK}_oper o ON o.id = r.oper_id`;
  return heldThrough(call, userId, sql`o.command`, joins);
}

async function selfKeysOf(call: ModuleCall, userId: number): Promise<Held> {
  if (includes(await operationsOf(call, userId), 'PUT_KEY_VALUE')) return true;
  const joins = sql`
    JOIN {DBNICK}_self_key_right r ON ${reachesUser(call.store)} JOIN {DBNICK}_self_key_value o ON o.key_id = r.key_id`;
  return heldThrough(call, userId, sql`o.code`, joins);
}

function includes(held: Held, name: string): boolean {
  return held === true || held.has(name);
}

function answer(held: Held, name: unknown): boolean | ReadyJson {
  if (held === true) return true;
  return name ? held.has(String(name)) : ReadyJson.ofEntries([...held]);
}

export const rightMethods = {
  SysOperRight: async (call, user, command) => answer(await operationsOf(call, employee(user)), command),
  async SysOrderRight(call, user) {
    if (includes(await operationsOf(call, employee(user)), 'PUT_ORDER_OPTION')) return true;
    throw misuse('rights on single orders are not supported by Toolroom, so this takes the operation PUT_ORDER_OPTION');
  },
  SysSelfKeyRight: async (call, user, code) => answer(await selfKeysOf(call, employee(user)), code),
  SysSelfKeyValues: (call) => call.session.rows(sql`SELECT * FROM {DBNICK}_self_key_value ORDER BY key_id, pos, id`),
  async SysSelfKeyModify(call, user, name, value) {
    const [userId, code, content] = [employee(user), text(name, '$code'), scalar(value, '$value')];
    const [first] = await call.session.rows<{ id: string; code: string }>(
      sql`SELECT id, code FROM {DBNICK}_self_key_value WHERE code = ${code} ORDER BY id`,
    );
    if (!first) return 'ABSENT';
    const held = await selfKeysOf(call, userId);
    // Nothing keeps codes unique, so the row is the one that the right is on.
    const id = held === true ? first.id : held.get(first.code);
    if (id === undefined) return 'DENIED';
    if (!(await call.lock(['self_key_value'], userId, false, false))) return 'BUSY';
    try {
      await call.session.run(sql`UPDATE {DBNICK}_self_key_value SET value_txt = ${content} WHERE id = ${id}`);
    } finally {
      await call.locker.release(['self_key_value'], userId);
    }
    return 'ACCEPT';
  },
} satisfies MethodGroup;
