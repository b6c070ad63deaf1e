import { mapValues } from 'es-toolkit';
import { OWNER_ID } from '../../../shared/access/rights.ts';
import type { MelbisMethod } from '../../../shared/units/melbisMethods.ts';
import { identifier, type Sql, sql, table } from '../database/sql.ts';
import { reachesUser } from '../people/actor.ts';
import { misuse, scalar, truthy } from './arguments.ts';
import { type MethodHandler, type ModuleCall, ReadyJson } from './moduleCall.ts';
import { type ModuleRow, noneIfAbsent } from './typedRows.ts';

type RightKind = {
  /** The table of grants, and its column that names the object. */
  grants: [table: string, key: string];
  /** The objects' table, their name's column, and the column that a grant names. Without it, objects go by id. */
  names?: [table: string, name: string, key: string];
  /** Each has a flag `for_<mode>`. The first is the default. */
  modes?: string[];
  /** The operation that opens every object. */
  master?: string;
  /** An object whose `auth` is 0 is open to every active user. */
  hasPublic?: true;
};

const [ORDERS, WEB] = ['PUT_ORDER_OPTION', 'PUT_OUTSIDE_RIGHT'];

const RIGHTS = {
  SysOperRight: { grants: ['oper_right', 'oper_id'], names: ['oper', 'command', 'id'] },
  SysSelfKeyRight: {
    grants: ['self_key_right', 'key_id'],
    names: ['self_key_value', 'code', 'key_id'],
    master: 'PUT_KEY_VALUE',
  },
  SysOrderRight: { grants: ['order_right', 'value_id'], master: ORDERS },
  SysOrderOptionRight: { grants: ['order_option_right', 'option_id'], master: ORDERS },
  SysOrderStoreOptionRight: { grants: ['order_store_option_right', 'option_id'], master: ORDERS },
  SysTopicRight: {
    grants: ['topic_right', 'topic_id'],
    modes: ['frame', 'price', 'ctrl', 'browse'],
    master: 'PUT_TOPIC_RIGHT',
  },
  SysInfoRight: { grants: ['info_right', 'info_id'], modes: ['info', 'value'], master: 'PUT_INFO_RIGHT' },
  SysWebKeyRight: {
    grants: ['web_key_right', 'web_key_id'],
    names: ['web_key', 'skey', 'id'],
    modes: ['read', 'write', 'remove'],
    master: WEB,
  },
  SysWebInRight: {
    grants: ['web_inside_right', 'inside_id'],
    names: ['web_inside', 'skey', 'id'],
    master: WEB,
    hasPublic: true,
  },
  SysWebOutRight: {
    grants: ['web_outside_right', 'outside_id'],
    names: ['web_outside', 'skey', 'id'],
    master: WEB,
    hasPublic: true,
  },
} satisfies Partial<Record<MelbisMethod, RightKind>>;

/** Everything, or the names that are held, each with its id. */
type Held = true | Map<string, number>;

export function employee(user: unknown): number {
  const userId = typeof user === 'number' || typeof user === 'string' ? Number(user) : 0;
  if (!Number.isSafeInteger(userId) || userId <= 0) throw misuse('$userId must be the id of an employee');
  return userId;
}

function grantedRows({ store }: ModuleCall, { grants, names, hasPublic }: RightKind, userId: number): Sql {
  const [granting, key] = [table(grants[0]), sql`r.${identifier(grants[1])}`];
  const active = sql`u.id = ${userId} AND u.is_blocked = 0`;
  if (!names) {
    return sql`
      SELECT r.*, ${key} AS held_name, ${key} AS held_id FROM {DBNICK}_user u JOIN ${granting} r ON ${reachesUser(store)}
      WHERE ${active} AND ${key} > 0 ORDER BY held_id`;
  }
  const name = sql`o.${identifier(names[1])}`;
  return sql`
    SELECT r.*, ${name} AS held_name, o.id AS held_id FROM {DBNICK}_user u JOIN ${table(names[0])} o
    ${hasPublic ? sql`LEFT` : sql``} JOIN ${granting} r ON ${key} = o.${identifier(names[2])} AND ${reachesUser(store)}
    WHERE ${active} AND ${name} <> '' ${hasPublic ? sql`AND (${key} IS NOT NULL OR o.auth = 0)` : sql``} ORDER BY held_id`;
}

export async function heldBy(
  call: ModuleCall,
  method: keyof typeof RIGHTS,
  userId: number,
  asked?: unknown,
): Promise<Held> {
  const kind: RightKind = RIGHTS[method];
  const mode = kind.modes && String(asked ?? kind.modes[0]);
  if (mode !== undefined && !kind.modes?.includes(mode)) throw misuse(`$for is one of: ${kind.modes?.join(', ')}`);
  if (userId === OWNER_ID) return true;
  if (kind.master && includes(await heldBy(call, 'SysOperRight', userId), kind.master)) return true;
  const rows = await call.session.rows<ModuleRow>(grantedRows(call, kind, userId)).catch(noneIfAbsent);
  // Where browsing has no flag of its own, any grant on the section gives it.
  const isSet = (row: ModuleRow): boolean =>
    truthy(row[`for_${mode}`]) || (mode === 'browse' && !('for_browse' in row));
  return new Map(rows.filter((row) => !mode || isSet(row)).map((row) => [String(row.held_name), Number(row.held_id)]));
}

function includes(held: Held, name: string): boolean {
  return held === true || held.has(name);
}

export const rightMethods = mapValues(
  RIGHTS,
  (_kind, method): MethodHandler =>
    async (call, user, object, mode) => {
      const held = await heldBy(call, method, employee(user), mode);
      return truthy(object) ? includes(held, String(scalar(object, 'the object'))) : ReadyJson.of(held);
    },
);
