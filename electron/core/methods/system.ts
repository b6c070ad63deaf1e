import { omit } from 'es-toolkit';
import { sqlErrorNumber } from '../store/databaseErrors.ts';
import { fileEntities } from '../store/links.ts';
import { sql, table as storeTable } from '../store/sql.ts';
import { bareTable, text } from './arguments.ts';
import { type MethodGroup, ReadyJson } from './moduleCall.ts';

const NO_SUCH_TABLE = 1146;

type Row = Record<string, string | null>;

function byId(rows: readonly Row[]): ReadyJson {
  return ReadyJson.ofEntries(rows.map((row) => [row.id, row]));
}

export const systemMethods = {
  async SysTableColumns(call, table) {
    try {
      const columns = await call.session.rows<Row>(sql`SHOW COLUMNS FROM ${storeTable(bareTable(table))}`);
      return ReadyJson.ofEntries(columns.map(({ Field, Type }) => [Field, Type]));
    } catch (error) {
      if (sqlErrorNumber(error) === NO_SUCH_TABLE) return [];
      throw error;
    }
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
