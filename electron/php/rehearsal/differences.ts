import type { RehearsedTable, RowValues } from '../../../shared/outcome.ts';
import { BYTES_KEY } from '../protocol.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { rowsOf, valuesOf } from './probe.ts';
import type { Shadow } from './shadow.ts';

const SHOWN_ROWS = 100;
const SHOWN_CHARACTERS = 1000;

type Difference = Omit<RehearsedTable, 'table'>;

function shown(row: Record<string, unknown>): RowValues {
  const cell = (value: unknown): string | null => {
    if (value === null) return null;
    const text = typeof value === 'string' ? value : `base64:${(value as Record<string, string>)[BYTES_KEY]}`;
    return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  };
  return Object.fromEntries(Object.entries(row).map(([column, value]) => [column, cell(value)]));
}

async function byKey(connection: ModuleConnection, { table, baseline, columns, key }: Shadow): Promise<Difference> {
  const sameKey = key.map((column) => `a.${column} = b.${column}`).join(' AND ');
  // As bytes, since a collation would call "usd" and "USD" equal.
  const sameValues = columns
    .map((column) => `CAST(a.${column} AS BINARY) <=> CAST(b.${column} AS BINARY)`)
    .join(' AND ');
  const sources = {
    added: `${table} a LEFT JOIN ${baseline} b ON ${sameKey} WHERE b.${key[0]} IS NULL`,
    removed: `${baseline} b LEFT JOIN ${table} a ON ${sameKey} WHERE a.${key[0]} IS NULL`,
    changed: `${baseline} b JOIN ${table} a ON ${sameKey} WHERE NOT (${sameValues})`,
  };
  const count = async (source: string): Promise<number> =>
    Number((await valuesOf(connection, `SELECT COUNT(*) FROM ${source}`))[0]);
  const counts = {
    added: await count(sources.added),
    changed: await count(sources.changed),
    removed: await count(sources.removed),
  };
  const sample = async (kind: keyof typeof sources, side: 'a' | 'b'): Promise<RowValues[]> => {
    if (counts[kind] === 0) return [];
    const of = (names: readonly string[]): string[] => names.map((name) => `${side}.${name}`);
    return (
      await rowsOf(connection, `SELECT ${of(columns)} FROM ${sources[kind]} ORDER BY ${of(key)} LIMIT ${SHOWN_ROWS}`)
    ).map(shown);
  };
  const [before, after] = [await sample('changed', 'b'), await sample('changed', 'a')];
  const changed = before.map((row, at) => ({ before: row, after: after[at] ?? {} }));
  return { ...counts, rows: { added: await sample('added', 'a'), changed, removed: await sample('removed', 'b') } };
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
