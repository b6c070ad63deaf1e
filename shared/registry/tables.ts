/**
 * The tables that are edited through change sets, each declared once. Row types, the API's input, columns, length
 * limits, archives and comparisons all derive from this.
 */

export type Value = string | number | boolean | null;

/** `line` is a CHAR column, which drops trailing spaces. `holder` is an employee's or a group's id, or null. */
export type Property<Type extends Value = Value> = {
  kind: 'line' | 'text' | 'flag' | 'holder';
  column: string;
  /** What a new row starts with. */
  blank: Type;
  /** In characters. */
  max?: number;
};

export const MAX_TEXT = 100_000;

const line = (column: string, max: number, blank = ''): Property<string> => ({ kind: 'line', column, blank, max });
const text = (column: string): Property<string> => ({ kind: 'text', column, blank: '', max: MAX_TEXT });
const flag = (column: string): Property<boolean> => ({ kind: 'flag', column, blank: false });
const holder = (column: string): Property<number | null> => ({ kind: 'holder', column, blank: null });

/** One of the two is set. */
const holders = { userId: holder('user_id'), groupId: holder('group_id') };

/** Parents come before their children. */
const declared = {
  nodes: {
    name: 'agent_tool',
    family: 'tools',
    shape: 'tree',
    parent: { key: 'parentId', column: 'tindex', table: 'nodes' },
    // `unit` is the module's file name, such as `melbis_agent_currency.php`.
    values: { name: line('name', 255), unit: line('unit', 100), descr: text('descr'), folder: flag('folder') },
  },
  commands: {
    name: 'agent_tool_command',
    family: 'tools',
    shape: 'list',
    parent: { key: 'toolId', column: 'tool_id', table: 'nodes' },
    values: { name: line('name', 100), descr: text('descr') },
  },
  fields: {
    name: 'agent_tool_param',
    family: 'tools',
    shape: 'list',
    parent: { key: 'commandId', column: 'command_id', table: 'commands' },
    values: {
      name: line('name', 100),
      // Any text, so that a registry with an unknown type can still be browsed and repaired.
      type: line('value_type', 20, 'str'),
      required: flag('value_req'),
      default: line('value_def', 255),
      descr: text('descr'),
    },
  },
  grants: {
    name: 'agent_tool_right',
    family: 'tools',
    shape: 'rights',
    parent: { key: 'commandId', column: 'command_id', table: 'commands' },
    values: holders,
  },
  sections: {
    name: 'agent_repo',
    family: 'repository',
    shape: 'tree',
    parent: { key: 'parentId', column: 'tindex', table: 'sections' },
    values: {
      name: line('name', 255),
      key: line('skey', 32),
      kind: line('kind_key', 100, 'kDefault'),
      descr: text('descr'),
      folder: flag('folder'),
    },
  },
  sectionRights: {
    name: 'agent_repo_right',
    family: 'repository',
    shape: 'rights',
    parent: { key: 'sectionId', column: 'repo_id', table: 'sections' },
    values: {
      ...holders,
      topic_list: flag('topic_list'),
      topic_create: flag('topic_create'),
      topic_update: flag('topic_update'),
      topic_remove: flag('topic_remove'),
      store_read: flag('store_read'),
      store_write: flag('store_write'),
    },
  },
  notes: {
    name: 'agent_memory',
    family: 'memory',
    shape: 'list',
    // An employee's id, a group's id negated, or 0 for everyone. No one column holds it.
    parent: { key: 'ownerId' },
    values: {
      name: line('name', 100),
      kind: line('kind_key', 100, 'kDefault'),
      category: line('category', 100),
      info: line('info', 255),
      hiddenFrom: line('for_skip', 255),
      body: text('body'),
    },
  },
} as const;

type Declared = typeof declared;

export type RegistryTable = keyof Declared;

/** Tables that refer to each other. A save locks only the families that it changes. */
export type Family = Declared[RegistryTable]['family'];

type TableSpec = {
  name: string;
  family: Family;
  /** A tree's parent is 0 at the top. Rights have neither names nor an order. */
  shape: 'tree' | 'list' | 'rights';
  parent: { key: string; column?: string; table?: RegistryTable };
  values: Readonly<Record<string, Property>>;
};

export const TABLES: Readonly<Record<RegistryTable, TableSpec>> = declared;

export const REGISTRY_TABLES = Object.keys(declared) as RegistryTable[];

type TypesOf<Properties> = {
  -readonly [Key in keyof Properties]: Properties[Key] extends Property<infer Type> ? Type : never;
};

/** A row's own values, which say nothing of where it stands. */
export type ValuesOf<Table extends RegistryTable> = TypesOf<Declared[Table]['values']>;

export type ValueKey<Table extends RegistryTable = RegistryTable> = Table extends unknown
  ? keyof Declared[Table]['values']
  : never;

/** `pos` orders siblings. */
export type RowOf<Table extends RegistryTable = RegistryTable> = Table extends unknown
  ? ValuesOf<Table> &
      Record<
        'id' | Declared[Table]['parent']['key'] | (Declared[Table]['shape'] extends 'rights' ? never : 'pos'),
        number
      >
  : never;

export function tablesIn(...families: Family[]): RegistryTable[] {
  return REGISTRY_TABLES.filter((table) => families.includes(TABLES[table].family));
}

export function isRights(table: RegistryTable): boolean {
  return TABLES[table].shape === 'rights';
}

export function isTree(table: RegistryTable): table is 'nodes' | 'sections' {
  return TABLES[table].shape === 'tree';
}

/** The values that `row` has, in their declared order, with blanks for the rest. */
export function valuesOf<Table extends RegistryTable>(
  table: Table,
  row: Partial<ValuesOf<Table>> = {},
): ValuesOf<Table> {
  const values: Record<string, unknown> = {};
  const properties = TABLES[table].values;
  for (const key in properties) values[key] = row[key as keyof typeof row] ?? properties[key]?.blank;
  return values as ValuesOf<Table>;
}
