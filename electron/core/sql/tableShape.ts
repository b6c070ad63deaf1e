import { groupBy } from '../../../shared/registry/tree.ts';
import { NO_SUCH_TABLE, sqlErrorNumber } from '../database/databaseErrors.ts';
import { GENERATED_COLUMN } from '../schema/schema.ts';
import { literal } from './bind.ts';
import { kindOfType, type TypedColumn } from './cells.ts';
import type { ModuleConnection } from './moduleConnection.ts';
import { quoted } from './references.ts';
import { itemsOf, keyword, tokensOf } from './tokens.ts';

const KEPT_SHAPES = 500;
/** Other engines, such as MERGE and FEDERATED, pass a temporary table's writes on to real ones. */
export const PLAIN_ENGINE = /^(InnoDB|MyISAM|MEMORY|HEAP|Aria)$/i;

export type ShapeColumn = TypedColumn & {
  type: string;
  collation: string | undefined;
  isNullable: boolean;
  isSetOnUpdate: boolean;
  /** Its default is an expression, such as the time or a UUID. */
  hasComputedDefault: boolean;
};

/** `length` is that of an indexed prefix. */
export type UniqueKey = { column: ShapeColumn; length: number }[];

export type TableShape = {
  name: string;
  isTemporary: boolean;
  isView: boolean;
  engine: string;
  /** Those that hold values of their own. */
  columns: ShapeColumn[];
  /** Every column's name, generated ones too. */
  names: string[];
  /** Those that `*` stands for, and that an INSERT with no list of columns fills. */
  visibleNames: string[];
  /** The primary key, or else a unique one. Empty when there is none. */
  key: ShapeColumn[];
  /** The key has no NULL in it, and so names every row. */
  isKeyed: boolean;
  uniques: UniqueKey[];
  /** A unique key rests on a computed value, so a row's own cells do not tell whom it collides with. */
  hasComputedUnique: boolean;
  /** The columns of any index, in lower case: only those can be referred to by a foreign key. */
  indexed: Set<string>;
  /** The columns that an index begins with, by which rows are found without reading the table. */
  leading: Set<string>;
  auto: ShapeColumn | undefined;
  /** MyISAM counts apart for each group of rows when AUTO_INCREMENT is not first in a key. */
  isAutoGrouped: boolean;
  definition: string;
};

/** By the table's definition, which is asked for at every call, so that none is ever stale. */
const shapes = new Map<string, TableShape>();

export function columnNamed(shape: Pick<TableShape, 'columns'>, name: string): ShapeColumn | undefined {
  return shape.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
}

async function engineOf(connection: ModuleConnection, name: string, definition: string): Promise<string> {
  // Under the ANSI modes a definition leaves the engine out.
  const stated = /^\) ENGINE=(\w+)/m.exec(definition)?.[1];
  return stated ?? (await connection.cells(`SHOW TABLE STATUS WHERE Name = ${literal(name)}`))[0]?.[1] ?? '';
}

function computedDefaults(definition: string): string[] {
  const body = [...tokensOf(definition)].filter(({ depth }) => depth > 0);
  return itemsOf(body, 1).flatMap((line) => {
    const at = line.findIndex((token) => token.depth === 1 && keyword(token) === 'DEFAULT');
    const isConstant = /^('|-|\d|NULL$|[bx]$|_)/i.test(line[at + 1]?.text ?? '');
    // Under ANSI_QUOTES a name stands in double quotes.
    return at < 0 || isConstant ? [] : (line[0]?.text.replace(/^"(.*)"$/, '$1') ?? []);
  });
}

async function describe(connection: ModuleConnection, name: string, definition: string): Promise<TableShape> {
  const listed = await connection.cells(`SHOW FULL COLUMNS FROM ${quoted(name)}`);
  const all = listed.map(([column, type, collation, nullable, , , extra]) => ({
    name: String(column),
    type: String(type),
    collation: collation ?? undefined,
    isNullable: nullable === 'YES',
    extra: extra ?? '',
  }));
  const stored = all.filter(({ extra }) => !GENERATED_COLUMN.test(extra));
  const computed = computedDefaults(definition);
  const columns = stored.map(({ extra, ...column }) => ({
    ...column,
    kind: kindOfType(column.type),
    encoding: column.type === 'json' ? 'json' : /^(?!utf8|binary)[a-z\d]+(?=_)/.exec(column.collation ?? '')?.[0],
    isSetOnUpdate: /on update/i.test(extra),
    hasComputedDefault: computed.includes(column.name),
  }));
  const parts = (await connection.cells(`SHOW KEYS FROM ${quoted(name)}`)).map(
    ([, mayRepeat, index, place, column, , , length]) => ({
      index,
      isUnique: mayRepeat === '0',
      isFirst: place === '1',
      column: columnNamed({ columns }, column ?? ''),
      length: Number(length),
    }),
  );
  const declared = [...groupBy(parts, ({ index }) => index).values()].filter(([first]) => first?.isUnique);
  const uniques = declared.filter((unique) => unique.every(({ column }) => column)) as UniqueKey[];
  // The server lists the primary key first, then the unique keys that admit no NULL.
  const key = uniques[0]?.map(({ column }) => column) ?? [];
  const auto = columns[stored.findIndex(({ extra }) => extra.includes('auto_increment'))];
  return {
    name,
    isTemporary: definition.startsWith('CREATE TEMPORARY'),
    isView: !/^CREATE (TEMPORARY )?TABLE/.test(definition),
    engine: await engineOf(connection, name, definition),
    columns,
    names: all.map((column) => column.name),
    visibleNames: all.filter(({ extra }) => !extra.includes('INVISIBLE')).map((column) => column.name),
    key,
    isKeyed: key.length > 0 && key.every(({ isNullable }) => !isNullable),
    uniques,
    hasComputedUnique: uniques.length < declared.length,
    indexed: new Set(parts.map(({ column }) => column?.name.toLowerCase() ?? '')),
    leading: new Set(parts.flatMap(({ column, isFirst }) => (column && isFirst ? column.name : []))),
    auto,
    isAutoGrouped: auto !== undefined && !parts.some(({ column, isFirst }) => isFirst && column === auto),
    definition,
  };
}

/** What this session means by a table's name, asked of the server so that no bookkeeping of ours can be wrong. */
export async function readShape(connection: ModuleConnection, name: string): Promise<TableShape | undefined> {
  try {
    const [created] = await connection.cells(`SHOW CREATE TABLE ${quoted(name)}`);
    const definition = String(created?.[1]).replace(/ AUTO_INCREMENT=\d+/, '');
    const shape = shapes.get(definition) ?? (await describe(connection, name, definition));
    if (shapes.size >= KEPT_SHAPES) shapes.clear();
    shapes.set(definition, shape);
    return shape;
  } catch (error) {
    if (sqlErrorNumber(error) === NO_SUCH_TABLE) return undefined;
    throw error;
  }
}
