import type { TablePrivacy } from '../../../shared/api/queries.ts';
import { suggestedFor } from '../../../shared/store/hiddenNames.ts';
import { columnWord, tableWord } from '../../../shared/words/shopWords.ts';
import { sql } from '../database/sql.ts';
import type { PhpPool } from '../php/pool.ts';
import { parentOf, readLinks } from '../schema/links.ts';
import { hasColumn, readSchema } from '../schema/schema.ts';
import { quoted } from '../sql/references.ts';
import { Session } from '../sql/session.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Context } from '../store/context.ts';
import { privacyOf, readChoices } from './hiddenColumns.ts';
import { requireOpenTable } from './screenSql.ts';
import { readTableList, realNameOf } from './tableList.ts';

type QueryContext = Context<{ php: PhpPool }>;

/** The links among orders, where the names would give none or a wrong one. */
const ORDER_PARENTS: Readonly<Record<string, string>> = {
  'orders.version_id': 'orders_version',
  'orders_version.order_id': 'orders',
  'orders_client_field.version_id': 'orders_version',
  'orders_option.version_id': 'orders_version',
  'orders_option.option_id': 'order_option',
  'orders_option.value_id': 'order_option_value',
  'orders_store.version_id': 'orders_version',
  'orders_store_option.version_id': 'orders_version',
  'orders_store_option.order_store_id': 'orders_store',
  'orders_store_option.option_id': 'order_store_option',
  'orders_store_option.value_id': 'order_store_option_value',
};

const ORDER_VERSIONS =
  'Each edit of an order adds a version with its own lines and options. Join on {DBNICK}_orders.version_id to get only the current one, or sums count an order several times.';

async function describing<T>({ store, php }: QueryContext, work: (session: Session) => Promise<T>): Promise<T> {
  const session = new Session(store, php.connections, () => ({
    run: (connection, { sql }) => connection.send(sql),
    noteScope() {},
  }));
  return work(session).finally(() => session.end());
}

async function allTables({ store }: QueryContext): Promise<string[]> {
  return [...(await readTableList(store, true)).tables.values()].flat().sort();
}

/** Undefined for a table that is not one of a stock store's. */
function meaningOf({ store }: QueryContext, table: string): string | undefined {
  const bare = bareName(store, table);
  return bare === table ? undefined : tableWord(bare, 'en');
}

export async function listTables(context: QueryContext): Promise<object> {
  const tables = (await allTables(context)).filter((name) => !/(^|_)toolroom_/.test(name));
  const means = Object.fromEntries(tables.map((name) => [name, meaningOf(context, name)]).filter(([, word]) => word));
  const closed = (await listPrivacy(context))
    .filter(({ table, hiddenWhy }) => hiddenWhy && tables.includes(table))
    .map(({ table }) => table);
  return { tables, means, closed_to_sql: closed, next: 'Call it with name for the columns and links of a table.' };
}

/** Other shops' tables name a key after its table, such as `oc_product.product_id`. */
function guessedTarget(
  table: string,
  column: string,
  keys: readonly { table: string; column: string }[],
): string | undefined {
  const stem = column.replace(/_id$/i, '');
  const prefixes = ['', ...[...table.matchAll(/_/g)].map(({ index }) => table.slice(0, index + 1))].slice(0, 3);
  const names = prefixes.flatMap((prefix) => [prefix + stem, `${prefix + stem}s`]);
  const target = stem === column ? undefined : keys.find((key) => key.table !== table && names.includes(key.table));
  return target && `${target.table}.${target.column}`;
}

export function describeTable(context: QueryContext, given: string): Promise<object> {
  const { store } = context;
  const { db } = store;
  return describing(context, async (session) => {
    const name = await realNameOf(store, given, true);
    const { catalog } = session;
    const privacy = await requireOpenTable({ store, catalog, choices: () => readChoices(store) }, name);
    const bare = bareName(store, name);
    const [columns, schema, foreignKeys, counter, keys, pointers] = await Promise.all([
      (await session.connect()).cells(`SHOW FULL COLUMNS FROM ${quoted(name)}`),
      readSchema(db),
      catalog.foreignKeys(),
      db.first(sql`SELECT 1 FROM {DBNICK}_generator WHERE table_name = ${bare}`),
      db.rows<{ table: string; column: string }>(sql`
        SELECT table_name AS \`table\`, MIN(column_name) AS \`column\` FROM information_schema.columns
        WHERE table_schema = DATABASE() AND column_key = 'PRI' GROUP BY table_name HAVING COUNT(*) = 1`),
      db.rows<{ table: string; column: string }>(sql`
        SELECT table_name AS \`table\`, column_name AS \`column\` FROM information_schema.columns
        WHERE table_schema = DATABASE() AND column_name LIKE '%|_id' ESCAPE '|' AND table_name NOT LIKE '{DBNICK}|_%' ESCAPE '|'
        ORDER BY 1, 2`),
    ]);
    const { hard, soft, guessed } = await readLinks(store, schema);
    const targetOf = (column: string): string | undefined => {
      const declared = foreignKeys.find(({ child, childColumns }) => child === name && childColumns.includes(column));
      if (declared) return `${declared.parent}.${declared.parentColumns[declared.childColumns.indexOf(column)]}`;
      const parent = bare === name ? undefined : (ORDER_PARENTS[`${bare}.${column}`] ?? parentOf(bare, column, schema));
      return parent && schema.get(parent)?.some((own) => own.name === 'id')
        ? `${db.nick}_${parent}.id`
        : guessedTarget(name, column, keys);
    };
    const ownKey = keys.filter(({ table }) => table === name);
    const referrers = [
      ...Object.entries({
        ...Object.fromEntries([...hard, ...soft, ...guessed].map(({ main, table, key }) => [`${table}.${key}`, main])),
        ...ORDER_PARENTS,
      })
        .filter(
          ([link, main]) =>
            `${db.nick}_${main}` === name && hasColumn(schema, ...(link.split('.') as [string, string])),
        )
        .map(([link]) => `${db.nick}_${link}`),
      ...foreignKeys
        .filter(({ parent }) => parent === name)
        .map(({ child, childColumns }) => `${child}.${childColumns}`),
      ...pointers
        .filter(({ table, column }) => guessedTarget(table, column, ownKey))
        .map(({ table, column }) => `${table}.${column}`),
    ];
    const means = meaningOf(context, name);
    return {
      name,
      means,
      note: means && /^orders(_|$)/.test(bare) ? ORDER_VERSIONS : undefined,
      engine: privacy?.shape.engine,
      gen: Boolean(counter),
      columns: {
        columns: ['name', 'type', 'key', 'means', 'refers_to', 'hidden'],
        rows: columns.map(([column, type, , , key, , , , comment]) => [
          column,
          type,
          key,
          (means && columnWord(String(column), 'en', bare)) ?? comment ?? '',
          targetOf(String(column)) ?? '',
          privacy?.hidden.get(String(column)) ?? '',
        ]),
      },
      referred_by: [...new Set(referrers)],
    };
  });
}

export function listPrivacy(context: QueryContext): Promise<TablePrivacy[]> {
  return describing(context, async ({ catalog }) => {
    const choices = await readChoices(context.store);
    const listed: TablePrivacy[] = [];
    for (const table of await allTables(context)) {
      // A view whose table is gone cannot be described.
      const shape = await catalog.shapeOf({ table }).catch(() => undefined);
      if (!shape) continue;
      const { hiddenWhy, hidden } = privacyOf(shape, choices);
      const columns = shape.names.map((name) => ({
        name,
        hiddenWhy: hidden.get(name),
        ...(!hidden.has(name) && suggestedFor(table, name) && { isOpened: true as const }),
      }));
      listed.push({ table, hiddenWhy, columns });
    }
    return listed;
  });
}
