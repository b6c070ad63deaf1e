import { omit } from 'es-toolkit';
import { OWNER_ID } from '../../../shared/rights.ts';
import { reachesUser } from '../../grants/actor.ts';
import { sqlErrorNumber } from '../../store/databaseErrors.ts';
import { fileEntities } from '../../store/links.ts';
import { sql, table as storeTable } from '../../store/sql.ts';
import { misuse, text, whole } from './arguments.ts';
import { type MethodGroup, type ModuleCall, ReadyJson } from './moduleCall.ts';
import { bareTable } from './trees.ts';

const NO_SUCH_TABLE = 1146;

type Row = Record<string, string | null>;

function byId(rows: readonly Row[]): ReadyJson {
  return ReadyJson.ofEntries(rows.map((row) => [row.id, row]));
}

async function operationsOf(call: ModuleCall, userId: number): Promise<Map<string, number>> {
  const rows = await call.session.rows<{ command: string; id: string }>(sql`
    SELECT DISTINCT o.command, o.id FROM {DBNICK}_user u
    JOIN {DBNICK}_oper_right r ON ${reachesUser(call.store)}
    JOIN {DBNICK}_oper o ON o.id = r.oper_id
    WHERE u.id = ${userId} AND u.is_blocked = 0 AND o.command <> ''`);
  return new Map(rows.map(({ command, id }) => [command, Number(id)]));
}

export const systemMethods = {
  async SysTableColumns(call, table) {
    try {
      const columns = await call.session.rows<Row>(sql`SHOW COLUMNS FROM ${storeTable(bareTable(call, table))}`);
      return ReadyJson.ofEntries(columns.map(({ Field, Type }) => [Field, Type]));
    } catch (error) {
      if (sqlErrorNumber(error) === NO_SUCH_TABLE) return [];
      throw error;
    }
  },
  async SysOperRight(call, user, command) {
    const userId = whole(user, '$userId');
    if (userId <= 0) throw misuse('$userId must be the id of an employee');
    if (userId === OWNER_ID) return true;
    const operations = await operationsOf(call, userId);
    return command ? operations.has(text(command, '$command')) : ReadyJson.ofEntries([...operations]);
  },
  SysOperations: (call) => call.session.rows(sql`SELECT * FROM {DBNICK}_oper ORDER BY absindex, id`),
  async SysUsers(call) {
    const users = await call.session.rows<Row>(sql`SELECT * FROM {DBNICK}_user ORDER BY id`);
    return byId(users.map((user) => omit(user, ['pass_code', 'pass_key'])));
  },
  SysCurrencies: async (call) => byId(await call.session.rows(sql`SELECT * FROM {DBNICK}_currency ORDER BY pos, id`)),
  async SysKeyValues(call, code) {
    const rows = await call.session.rows<Row>(sql`
      SELECT key_name, value_txt FROM {DBNICK}_key_value WHERE key_code = ${text(code, '$code')} ORDER BY pos, id`);
    return ReadyJson.ofEntries(rows.map((row) => [row.key_name, row.value_txt]));
  },
  SysFileEntities: async (call) => fileEntities(await call.schema()),
} satisfies MethodGroup;
