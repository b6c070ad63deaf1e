import type { RehearsedTable, RowValues } from '../../../shared/call/outcome.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { BYTES_KEY } from '../sql/resultRows.ts';
import { rowsOf, type TextRow, valuesOf } from './probe.ts';
import type { Shadow } from './shadow.ts';

const SHOWN_ROWS = 100;
const SHOWN_CHARACTERS = 1000;

type Difference = Omit<RehearsedTable, 'table'>;
/** After and before. */
type Side = 'a' | 'b';

function shown(row: Record<string, unknown>): RowValues {
  const cell = (value: unknown): string | null => {
    if (value === null) return null;
    const text = typeof value === 'string' ? value : `base64:${(value as Record<string, string>)[BYTES_KEY]}`;
    return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  };
  return Object.fromEntries(Object.entries(row).map(([column, value]) => [column, cell(value)]));
}

/** One side of a row whose columns are each marked with their side's letter. */
function sideOf(row: TextRow, side: Side): RowValues {
  const own = Object.entries(row).filter(([column]) => column.startsWith(side));
  return shown(Object.fromEntries(own.map(([column, value]) => [column.slice(1), value])));
}

async function byKey(connection: ModuleConnection, { table, baseline, columns, key }: Shadow): Promise<Difference> {
  const sameKey = key.map((column) => `a.${column} = b.${column}`).join(' AND ');
  // As bytes, since a collation would call "usd" and "USD" equal.
  const sameValues = columns
    .map((column) => `CAST(a.${column} AS BINARY) <=> CAST(b.${column} AS BINARY)`)
    .join(' AND ');
  /** Each pass reads the whole table, so the rows are counted apart only when there are more than are shown. */
  const find = async (source: string, sides: readonly Side[]) => {
    const marked = sides.flatMap((side) => columns.map((column) => `${side}.${column} AS \`${side}${column.slice(1)}`));
    const order = key.map((column) => `${sides[0]}.${column}`);
    const rows = await rowsOf(connection, `SELECT ${marked} FROM ${source} ORDER BY ${order} LIMIT ${SHOWN_ROWS}`);
    if (rows.length < SHOWN_ROWS) return { rows, count: rows.length };
    return { rows, count: Number((await valuesOf(connection, `SELECT COUNT(*) FROM ${source}`))[0]) };
  };
  const added = await find(`${table} a LEFT JOIN ${baseline} b ON ${sameKey} WHERE b.${key[0]} IS NULL`, ['a']);
  const changed = await find(`${baseline} b JOIN ${table} a ON ${sameKey} WHERE NOT (${sameValues})`, ['b', 'a']);
  const removed = await find(`${baseline} b LEFT JOIN ${table} a ON ${sameKey} WHERE a.${key[0]} IS NULL`, ['b']);
  return {
    added: added.count,
    changed: changed.count,
    removed: removed.count,
    rows: {
      added: added.rows.map((row) => sideOf(row, 'a')),
      changed: changed.rows.map((row) => ({ before: sideOf(row, 'b'), after: sideOf(row, 'a') })),
      removed: removed.rows.map((row) => sideOf(row, 'b')),
    },
  };
}

/** Without a key a row has no identity, so a changed one shows as removed and added. */
async function byContent(connection: ModuleConnection, { table, baseline, columns }: Shadow): Promise<Difference> {
  const surplus = new Map<string, number>();
  for (const [source, weight] of [
    [table, 1],
    [baseline, -1],
  ] as const) {
    for (const row of await rowsOf(connection, `SELECT ${columns} FROM ${source}`)) {
      const json = JSON.stringify(row);
      surplus.set(json, (surplus.get(json) ?? 0) + weight);
    }
  }
  const rowsWith = (sign: number): string[] =>
    [...surplus].flatMap(([json, count]) => Array<string>(Math.max(0, count * sign)).fill(json));
  const [added, removed] = [rowsWith(1), rowsWith(-1)];
  const sample = (rows: readonly string[]): RowValues[] =>
    rows.slice(0, SHOWN_ROWS).map((json) => shown(JSON.parse(json)));
  return {
    added: added.length,
    changed: 0,
    removed: removed.length,
    rows: { added: sample(added), changed: [], removed: sample(removed) },
  };
}

/** How a copy differs now from when it was made. */
export function differenceOf(connection: ModuleConnection, shadow: Shadow): Promise<Difference> {
  return shadow.key.length > 0 ? byKey(connection, shadow) : byContent(connection, shadow);
}
