import { createPublicKey, verify } from 'node:crypto';
import { sql, table as storeTable } from '../database/sql.ts';
import { bareTable, scalar, text } from './arguments.ts';
import { type MethodGroup, type ModuleCall, ReadyJson } from './moduleCall.ts';
import { employee, heldBy } from './rights.ts';
import { type ModuleRow, noneIfAbsent } from './typedRows.ts';

const SIGNATURE_LIFE_MS = 10 * 60_000;
const PUBLIC_KEY_BYTES = 32;

async function userPassing(call: ModuleCall, login: unknown, passes: (user: ModuleRow) => boolean): Promise<number> {
  const users = await call.session.rows<ModuleRow>(
    sql`SELECT * FROM {DBNICK}_user WHERE login = ${String(login)} AND is_blocked = 0 ORDER BY id`,
  );
  return Number(users.find(passes)?.id ?? 0);
}

function isSigned(message: string, signature: unknown, publicKey: unknown): boolean {
  const bytes = Buffer.from(String(publicKey ?? ''), 'base64');
  if (bytes.length !== PUBLIC_KEY_BYTES) return false;
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: bytes.toString('base64url') } });
  return verify(null, Buffer.from(message), key, Buffer.from(String(signature), 'base64'));
}

async function markEveryTable(call: ModuleCall): Promise<void> {
  for (const table of (await call.session.catalog.schema()).keys())
    if (!table.startsWith('toolroom_')) call.session.changedTables.add(table);
}

const nothing = (): null => null;

export const systemMethods = {
  async SysTableColumns(call, table) {
    const columns = await call.session
      .rows<ModuleRow>(sql`SHOW COLUMNS FROM ${storeTable(bareTable(table))}`)
      .catch(noneIfAbsent);
    return ReadyJson.of(new Map(columns.map(({ Field, Type }) => [Field, Type])));
  },
  async SysSelfKeyModify(call, user, name, value, tries, pauseMs) {
    const [userId, code, content] = [employee(user), text(name, '$code'), scalar(value, '$value')];
    const [first] = await call.session.rows<{ id: string; code: string }>(
      sql`SELECT id, code FROM {DBNICK}_self_key_value WHERE code = ${code} ORDER BY id`,
    );
    if (!first) return 'ABSENT';
    const held = await heldBy(call, 'SysSelfKeyRight', userId);
    // Two rows may have one code, so this takes the row that the employee has the right to.
    const id = held === true ? first.id : held.get(first.code);
    if (id === undefined) return 'DENIED';
    if (!(await call.lock(['self_key_value'], userId, tries, pauseMs))) return 'BUSY';
    try {
      await call.session.run(sql`UPDATE {DBNICK}_self_key_value SET value_txt = ${content} WHERE id = ${id}`);
    } finally {
      await call.locker.release(['self_key_value'], userId);
    }
    return 'ACCEPT';
  },
  SysUserLoginCheck: (call, login, hash) =>
    userPassing(call, login, (user) => Boolean(user.pass_code) && user.pass_code === String(hash).toLowerCase()),
  SysUserSignCheck(call, login, stamp, signature) {
    const isFresh = Math.abs(Date.now() - Date.parse(`${stamp}Z`)) <= SIGNATURE_LIFE_MS;
    return isFresh
      ? userPassing(call, login, (user) => isSigned(`${login}|${stamp}|WEB`, signature, user.pass_key))
      : 0;
  },
  CacheBaseClear: markEveryTable,
  CacheStaticClear: markEveryTable,
  CacheTrickClear: nothing,
  CacheSmartReset: nothing,
  CacheClearAuto: nothing,
  UnitCacheReset: nothing,
  CacheBaseSize: () => 0,
  CacheTrickSize: () => 0,
  Stop: nothing,
  DebugState: () => false,
} satisfies MethodGroup;
