import { mapValues, omit, sortBy, uniq } from 'es-toolkit';
import { groupBy } from '../../../shared/registry/tree.ts';
import type { MelbisMethod } from '../../../shared/units/melbisMethods.ts';
import { identifier, type Sql, sql, table as storeTable } from '../database/sql.ts';
import { OPTION_ENTITIES } from '../schema/links.ts';
import { bareTable, misuse, text, whole } from './arguments.ts';
import { type MethodGroup, type MethodHandler, type ModuleCall, ReadyJson } from './moduleCall.ts';
import { type ModuleRow, noneIfAbsent, typedRows } from './typedRows.ts';

type Directory = {
  table: string;
  /** The column to sort by, where it is neither `absindex` nor `pos`. */
  order?: string;
  /** Lists that each row gains, by their key. */
  nested?: Record<string, Nested>;
  /** What stands for the row in the answer. */
  shape?: (row: ModuleRow) => unknown;
};

/** The rows in which any of the columns `by` holds the parent's id, or its column `of`. */
type Nested = Directory & { by: string[]; of?: string };

function withRate(currency: ModuleRow): ModuleRow {
  const multiplex = Number(currency.multiplex);
  return { ...currency, rate: multiplex !== 0 && currency.division ? 1 / multiplex : multiplex };
}

function publicUser(user: ModuleRow): ModuleRow {
  const groups = uniq([user.group_id, user.add_group_id].filter(Boolean));
  return {
    ...omit(user, ['pass_code', 'pass_key']),
    group_id: user.group_id ?? 0,
    ...('add_group_id' in user && { group: groups }),
  };
}

function withValues(table: string, key: string): Directory {
  return { table, nested: { value: { table: `${table}_value`, by: [key] } } };
}

const DIRECTORIES = {
  SysCurrencies: { table: 'currency', shape: withRate },
  SysUsers: { table: 'user', shape: publicUser },
  SysUserGroups: {
    table: 'user_group',
    nested: { users: { table: 'user', by: ['group_id', 'add_group_id'], shape: (user) => user.id } },
  },
  SysOperations: { table: 'oper' },
  SysFieldValues: withValues('field', 'field_id'),
  SysOrderOptionValues: withValues('order_option', 'option_id'),
  SysOrderStoreOptionValues: withValues('order_store_option', 'option_id'),
  SysOrderOptionBlocks: { table: 'order_option_block' },
  SysOrderStoreOptionBlocks: { table: 'order_store_option_block' },
  SysOrderOptionLimits: {
    table: 'order_option_limit',
    nested: {
      right: {
        table: 'order_option_limit_right',
        by: ['limit_id'],
        shape: (row) => ({ ...row, user_id: row.user_id ?? 0, group_id: row.group_id ?? 0 }),
      },
    },
  },
  SysParamValues: withValues('param', 'param_id'),
  SysWebKeyValues: withValues('web_key', 'web_key_id'),
  SysWebInKeys: { table: 'web_inside' },
  SysWebOutKeys: { table: 'web_outside' },
  SysClientGroups: { table: 'client_group' },
  SysLanguages: { table: 'lang' },
  SysProviderGroups: {
    table: 'provider_group',
    nested: {
      provider: {
        table: 'provider',
        by: ['group_id'],
        nested: { stock: { table: 'provider_stock', by: ['provider_id'] } },
      },
    },
  },
  SysDiscGroups: { table: 'disc_group', nested: { rate: { table: 'disc_rate', by: ['group_id'], order: 'from_sum' } } },
  SysTaxGroups: { table: 'tax_group', nested: { rate: { table: 'tax_rate', by: ['group_id'] } } },
  SysTaxAreaRules: {
    table: 'tax_area',
    nested: {
      rule: { table: 'tax_rule', by: ['area_id'], nested: { rate: { table: 'tax_rate', by: ['id'], of: 'rate_id' } } },
    },
  },
  SysSelfKeyValues: { table: 'self_key_value' },
} satisfies Partial<Record<MelbisMethod, Directory>>;

/** Sorted here, which spares asking first which columns the table has. */
async function readTable(call: ModuleCall, { table, order }: Directory, where: Sql = sql`TRUE`): Promise<ModuleRow[]> {
  const rows = await typedRows(call, sql`SELECT * FROM ${storeTable(table)} WHERE ${where}`).catch(noneIfAbsent);
  return sortBy(rows, [(row) => Number((order ? row[order] : (row.absindex ?? row.pos)) ?? 0), 'id']);
}

async function readWithNested(call: ModuleCall, directory: Directory): Promise<ModuleRow[]> {
  const rows = await readTable(call, directory);
  for (const [key, nested] of Object.entries(directory.nested ?? {})) {
    const children = (await readWithNested(call, nested)).flatMap((row) =>
      uniq(nested.by.map((column) => row[column]).filter(Boolean)).map((parent) => ({ parent, row })),
    );
    const byParent = groupBy(children, ({ parent }) => parent);
    for (const parent of rows)
      parent[key] = byParent.get(parent[nested.of ?? 'id'])?.map(({ row }) => nested.shape?.(row) ?? row) ?? [];
  }
  return rows;
}

async function readDirectory(call: ModuleCall, directory: Directory): Promise<unknown[]> {
  return (await readWithNested(call, directory)).map((row) => directory.shape?.(row) ?? row);
}

function optionEntity(value: unknown): string {
  const entity = text(value, '$entity');
  if (OPTION_ENTITIES.includes(entity)) return entity;
  throw misuse(`[${entity}] has no options - name one of: ${OPTION_ENTITIES.join(', ')}`);
}

/** Of entries with one key, the last wins. */
function mapsByOwner(
  entries: readonly { owner: unknown; key: unknown; value: unknown }[],
): Map<unknown, Map<unknown, unknown>> {
  const groups = [...groupBy(entries, ({ owner }) => owner)];
  return new Map(groups.map(([owner, own]) => [owner, new Map(own.map(({ key, value }) => [key, value]))]));
}

async function entityValues(call: ModuleCall, entity: string, id: number): Promise<ReadyJson> {
  const byId = async (table: string): Promise<Map<unknown, ModuleRow>> =>
    new Map((await readTable(call, { table })).map((row) => [row.id, row]));
  const [options, values] = [await byId(`${entity}_key`), await byId(`${entity}_key_value`)];
  const column = `${entity}_id`;
  const chosen = await readTable(
    call,
    { table: `${entity}_key_set` },
    sql`${identifier(column)} ${id ? sql`= ${id}` : sql`> 0`}`,
  );
  const maps = mapsByOwner(
    chosen.flatMap((row) => {
      const [key, value] = [options.get(row.key_id)?.skey, values.get(row.value_id)];
      return key ? { owner: row[column], key, value: value ? value.skey || value.name : row.value_txt } : [];
    }),
  );
  return ReadyJson.of(id ? (maps.get(id) ?? []) : maps);
}

export const directoryMethods = {
  ...mapValues(
    DIRECTORIES,
    (directory): MethodHandler =>
      (call) =>
        readDirectory(call, directory),
  ),
  SysEntityKeyValues: (call, entity) => readDirectory(call, withValues(`${optionEntity(entity)}_key`, 'key_id')),
  SysEntityValues: (call, entity, id) => entityValues(call, optionEntity(entity), whole(id, '$id')),
  async SysKeyValues(call, code) {
    const rows = await readTable(
      call,
      { table: 'key_value' },
      code ? sql`key_code = ${text(code, '$code')}` : undefined,
    );
    const maps = mapsByOwner(
      rows.map((row) => ({ owner: code || row.key_code, key: row.key_name, value: row.value_txt })),
    );
    return ReadyJson.of(code ? (maps.get(code) ?? []) : maps);
  },
  async SysTableSkey(call, table) {
    const rows = await typedRows(
      call,
      sql`SELECT skey, id FROM ${storeTable(bareTable(table))} WHERE skey <> '' ORDER BY id`,
    );
    return ReadyJson.of(new Map(rows.map(({ skey, id }) => [skey, id])));
  },
} satisfies MethodGroup;
