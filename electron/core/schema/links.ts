import { uniqBy } from 'es-toolkit';
import type { Database } from '../database/database.ts';
import { readForeignKeys } from './foreignKeys.ts';
import { hasColumn, type Schema } from './schema.ts';

/** `table.key` holds ids of `main`. In a key, NULL and 0 both mean none. */
export type Link = { main: string; table: string; key: string; nullable: boolean };

type LinkKind = 'hard' | 'soft' | 'guessed';

export type LinkMap = {
  /** The row goes with its parent. */
  hard: Link[];
  /** The row stays, and its key becomes NULL. */
  soft: Link[];
  /** The column looks like a reference. It is counted, and never written. */
  guessed: Link[];
  /** The hard links that Melbis knows or the module has added, without those read from the schema. */
  declared: Link[];
};

/** The tables that have options: `<e>_key`, its values in `<e>_key_value`, and the chosen ones in `<e>_key_set`. */
export const OPTION_ENTITIES =
  'advert brand info param param_value provider provider_stock tax_area topic topic_filter user user_group'.split(' ');

const FILE_ENTITIES =
  'store info info_value brand topic key_value lang field advert_text order_option order_option_value web_key web_key_value'.split(
    ' ',
  );

const RIGHT_TABLES =
  'oper agent_tool agent_repo topic info self_key order order_option order_option_limit order_store_option web_outside web_inside web_key report'
    .split(' ')
    .map((name) => `${name}_right`);

const each = (tables: string | readonly string[], key: string): string[] =>
  (typeof tables === 'string' ? tables.split(' ') : tables).map((table) => `${table}.${key}`);

type Known = Readonly<Record<string, readonly string[]>>;

const HARD: Known = {
  store: each('store_info store_param store_set topic_store store_stock', 'store_id'),
  topic: each('topic_store topic_right', 'topic_id'),
  info: each('info_value store_info info_right', 'info_id'),
  info_value: ['store_info.value_id'],
  param: each('param_value store_param', 'param_id'),
  param_value: ['store_param.value_id'],
  brand: ['provider_brand.brand_id'],
  provider_group: ['provider.group_id'],
  provider: each('provider_stock provider_brand', 'provider_id'),
  provider_stock: ['store_stock.provider_stock_id'],
  disc_group: ['disc_rate.group_id'],
  tax_group: ['tax_rate.group_id'],
  tax_rate: ['tax_rule.rate_id'],
  tax_area: ['tax_rule.area_id'],
  advert: each('advert_text advert_goods advert_link', 'advert_id'),
  self_key: each('self_key_value self_key_right', 'key_id'),
  user: [
    ...each(RIGHT_TABLES, 'user_id'),
    ...each('user_task user_task_note user_log user_chat agent_memory', 'user_id'),
    'user_chat.to_user_id',
  ],
  user_group: each(RIGHT_TABLES, 'group_id'),
  user_task: ['user_task_note.task_id'],
  agent_tool: ['agent_tool_command.tool_id'],
  agent_tool_command: each('agent_tool_param agent_tool_right', 'command_id'),
  agent_repo: ['agent_repo_right.repo_id'],
  agent_repo_topic: ['agent_repo_store.topic_id'],
};

/** The older tables have these columns too, but their tools neither announce nor mend what would go. */
const HARD_SINCE_520: Known = { topic: ['topic_alt.topic_id'], user: ['user_task.exec_id'] };

const optionLinks = (entity: string): Known => ({
  [entity]: [`${entity}_key_set.${entity}_id`],
  [`${entity}_key`]: each(`${entity}_key_value ${entity}_key_set`, 'key_id'),
  [`${entity}_key_value`]: [`${entity}_key_set.value_id`],
});

const fileLink = (main: string): Link => ({ main, table: `files_${main}`, key: 'elem_id', nullable: false });

const SOFT: Known = {
  brand: ['store.brand_id'],
  provider: each('store currency', 'provider_id'),
  disc_group: ['store.disc_group_id'],
  tax_group: ['store.tax_group_id'],
  currency: ['price', 'price2', 'price3', 'pprice', 'rprice'].map((price) => `store.${price}_curr_id`),
};

/** How other columns name a parent, where `<parent>_id` would not find them. */
const NICKNAMES: Readonly<Record<string, RegExp>> = {
  currency: /^[^.]+\.(\w+_)?curr_id$/,
  user: /^user_task\.exec_id$/,
  user_group: /^user\.(add_)?group_id$/,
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

type Tables = Pick<ReadonlySet<string>, 'has'>;

function guessedParent(table: string, key: string, tables: Tables): string | undefined {
  if (/^(u|tmp|toolroom)_|^(oper_block|generator_u)$/.test(table) || !key.endsWith('_id')) return undefined;
  const words = key.split('_').slice(0, -1);
  return (
    Object.keys(NICKNAMES).find((parent) => NICKNAMES[parent]?.test(`${table}.${key}`)) ??
    words.map((_, from) => words.slice(from).join('_')).find((ending) => tables.has(ending))
  );
}

function lookAlikes(schema: Schema): Link[] {
  return [...schema].flatMap(([table, columns]) =>
    columns.flatMap(({ name: key }) => {
      const main = guessedParent(table, key, schema);
      return main ? { main, table, key, nullable: false } : [];
    }),
  );
}

/** The table whose ids a column holds, as far as the names tell. */
export function parentOf(table: string, key: string, tables: Tables): string | undefined {
  if (key === 'elem_id' && table.startsWith('files_')) return table.slice('files_'.length);
  const known = [HARD, HARD_SINCE_520, SOFT, ...OPTION_ENTITIES.map(optionLinks)].flatMap(linksOf);
  return known.find((link) => link.table === table && link.key === key)?.main ?? guessedParent(table, key, tables);
}

/** The links that this store has. Where two sources speak of one column, the store's own foreign key wins. */
export async function readLinks({ db, version }: { db: Database; version: string }, schema: Schema): Promise<LinkMap> {
  const bare = (table: string): string => (table.startsWith(`${db.nick}_`) ? table.slice(db.nick.length + 1) : '');
  const byRule: Record<string, LinkKind> = { CASCADE: 'hard', 'SET NULL': 'soft' };
  const as = (kind: LinkKind, links: readonly Link[]): [LinkKind, Link][] => links.map((link) => [kind, link]);
  const known = [HARD, version === '402' ? {} : HARD_SINCE_520, ...OPTION_ENTITIES.map(optionLinks)];
  const declared = [...known.flatMap(linksOf), ...FILE_ENTITIES.map(fileLink)];
  const candidates = [
    ...(await readForeignKeys(db)).flatMap(({ parent, parentColumns, child, childColumns, onDelete }) => {
      const key = childColumns[parentColumns.indexOf('id')];
      const link = key ? [{ main: bare(parent), table: bare(child), key, nullable: false }] : [];
      return as(byRule[onDelete] ?? 'guessed', link);
    }),
    ...as('hard', [...declared, ...fileEntities(schema).map(fileLink)]),
    ...as('soft', linksOf(SOFT)),
    ...as('guessed', lookAlikes(schema)),
  ];
  const map: LinkMap = { hard: [], soft: [], guessed: [], declared };
  for (const [kind, link] of uniqBy(candidates, ([, { table, key }]) => `${table}.${key}`)) {
    if (hasColumn(schema, link.main, 'id') && hasColumn(schema, link.table, link.key)) map[kind].push(link);
  }
  return map;
}
