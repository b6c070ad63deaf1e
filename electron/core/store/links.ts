import { uniqBy } from 'es-toolkit';
import { hasColumn, type Schema } from './schema.ts';
import { type Queryable, sql } from './sql.ts';

/** `table.key` holds ids of `main`. In a key, NULL and 0 both mean none. */
export type Link = { main: string; table: string; key: string; nullable: boolean };

export type LinkMap = {
  /** The row goes with its parent. */
  hard: Link[];
  /** The row stays, and its key becomes NULL. */
  soft: Link[];
  /** The column looks like a reference. It is counted, and never written. */
  guessed: Link[];
};

const RIGHT_TABLES =
  'oper agent_tool topic info self_key order order_option order_option_limit order_store_option web_outside web_inside web_key report'
    .split(' ')
    .map((name) => `${name}_right`);

const each = (tables: string | readonly string[], key: string): string[] =>
  (typeof tables === 'string' ? tables.split(' ') : tables).map((table) => `${table}.${key}`);

type Known = Readonly<Record<string, readonly string[]>>;

const HARD: Known = {
  store: each('store_info store_param store_set topic_store', 'store_id'),
  topic: each('topic_store topic_right topic_key_set', 'topic_id'),
  info: each('info_value store_info info_right info_key_set', 'info_id'),
  info_value: ['store_info.value_id'],
  param: each('param_value store_param', 'param_id'),
  param_value: ['store_param.value_id'],
  brand: ['brand_key_set.brand_id'],
  provider: ['provider_key_set.provider_id'],
  disc_group: ['disc_rate.group_id'],
  self_key: each('self_key_value self_key_right', 'key_id'),
  user: [
    ...each(RIGHT_TABLES, 'user_id'),
    ...each('user_task user_task_note user_log user_chat agent_memory', 'user_id'),
  ],
  user_group: each(RIGHT_TABLES, 'group_id'),
  user_task: ['user_task_note.task_id'],
  agent_tool: ['agent_tool_command.tool_id'],
  agent_tool_command: each('agent_tool_param agent_tool_right', 'command_id'),
};

const SOFT: Known = {
  brand: ['store.brand_id'],
  provider: each('store currency', 'provider_id'),
  disc_group: ['store.disc_group_id'],
  currency: ['price', 'price2', 'price3', 'pprice', 'rprice'].map((price) => `store.${price}_curr_id`),
};

/** How other columns name a parent, where `<parent>_id` would not find them. */
const NICKNAMES: Readonly<Record<string, RegExp>> = {
  currency: /^[^.]+\.(\w+_)?curr_id$/,
  user: /^user_task\.exec_id$/,
  user_group: /^user\.(add_)?group_id$/,
  provider_group: /^provider\.group_id$/,
};

function linksOf(known: Known): Link[] {
  return Object.entries(known).flatMap(([main, columns]) =>
    columns.map((column) => {
      const [table = '', key = ''] = column.split('.');
      return { main, table, key, nullable: false };
    }),
  );
}

/** The tables that have a `files_<table>` beside them. */
export function fileEntities(schema: Schema): string[] {
  return [...schema.keys()].filter((name) => hasColumn(schema, `files_${name}`, 'elem_id')).sort();
}

async function foreignKeys(db: Queryable): Promise<(Link & { rule: string })[]> {
  const rows = await db.rows<Link & { rule: string }>(sql`
    SELECT SUBSTRING(k.referenced_table_name, CHAR_LENGTH('{DBNICK}_') + 1) AS main, k.column_name AS \`key\`,
      SUBSTRING(k.table_name, CHAR_LENGTH('{DBNICK}_') + 1) AS \`table\`, c.delete_rule AS rule
    FROM information_schema.key_column_usage k
    JOIN information_schema.referential_constraints c ON c.constraint_name = k.constraint_name AND c.table_name = k.table_name
    WHERE k.table_schema = DATABASE() AND c.constraint_schema = DATABASE() AND k.referenced_table_schema = DATABASE()
      AND k.referenced_column_name = 'id' AND k.table_name LIKE '{DBNICK}|_%' ESCAPE '|' AND k.referenced_table_name LIKE '{DBNICK}|_%' ESCAPE '|'`);
  return rows.map((row) => ({ ...row, nullable: false }));
}

function lookAlikes(schema: Schema): Link[] {
  const links: Link[] = [];
  for (const [table, columns] of schema) {
    if (/^(u|tmp|toolroom)_|^(oper_block|generator_u)$/.test(table)) continue;
    for (const { name: key } of columns.filter(({ name }) => name.endsWith('_id'))) {
      const words = key.split('_').slice(0, -1);
      const main =
        Object.keys(NICKNAMES).find((parent) => NICKNAMES[parent]?.test(`${table}.${key}`)) ??
        words.map((_, from) => words.slice(from).join('_')).find((ending) => schema.has(ending));
      if (main) links.push({ main, table, key, nullable: false });
    }
  }
  return links;
}

/** The links that this store has. Where two sources speak of one column, the store's own foreign key wins. */
export async function readLinks(db: Queryable, schema: Schema): Promise<LinkMap> {
  const byRule: Record<string, keyof LinkMap> = { CASCADE: 'hard', 'SET NULL': 'soft' };
  const as = (kind: keyof LinkMap, links: readonly Link[]): [keyof LinkMap, Link][] =>
    links.map((link) => [kind, link]);
  const candidates = [
    ...(await foreignKeys(db)).flatMap(({ rule, ...link }) => as(byRule[rule] ?? 'guessed', [link])),
    ...as('hard', linksOf(HARD)),
    ...as(
      'hard',
      fileEntities(schema).map((main) => ({ main, table: `files_${main}`, key: 'elem_id', nullable: false })),
    ),
    ...as('soft', linksOf(SOFT)),
    ...as('guessed', lookAlikes(schema)),
  ];
  const map: LinkMap = { hard: [], soft: [], guessed: [] };
  for (const [kind, link] of uniqBy(candidates, ([, { table, key }]) => `${table}.${key}`)) {
    if (hasColumn(schema, link.main, 'id') && hasColumn(schema, link.table, link.key)) map[kind].push(link);
  }
  return map;
}
