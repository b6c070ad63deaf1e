import type { AnyRow, RowChange } from './changeSet.ts';
import type { Registry } from './registry.ts';
import { isRights, REGISTRY_TABLES, type RegistryTable, TABLES } from './tables.ts';

// A right is its holder and what they hold. The id of the row that gives it changes whenever it is taken and given again.

/** What a row of rights gives, by the key of the value that gives it. A grant's row may name both a user and a group. */
export function rightsIn(table: RegistryTable, row: AnyRow | null): [key: string, right: string][] {
  if (!row || !isRights(table)) return [];
  const { parent, values } = TABLES[table];
  const isGrant = table === 'grants';
  return Object.keys(values)
    .filter((key) => (isGrant ? row[key] : row[key] === true))
    .map((key) => [key, [table, row[parent.key], key, ...(isGrant ? [row[key]] : [row.userId, row.groupId])].join()]);
}

/** The rights that these changes take away, and do not give again. */
export function takenBy(rows: readonly RowChange[]): Set<string> {
  const rightsOn = (side: 'before' | 'after'): string[] =>
    rows.flatMap((change) => rightsIn(change.table, change[side]).map(([, right]) => right));
  const taken = new Set(rightsOn('before'));
  for (const right of rightsOn('after')) taken.delete(right);
  return taken;
}

/** The changes, and those that take the same rights from any other row that gives them now. */
export function withRightsTaken(current: Registry, rows: readonly RowChange[]): readonly RowChange[] {
  const taken = takenBy(rows);
  if (taken.size === 0) return rows;
  const more = REGISTRY_TABLES.filter(isRights).flatMap((table) => {
    const { parent, values } = TABLES[table];
    const changed = rows.flatMap((one) => (one.table === table ? ((one.after ?? one.before) as AnyRow) : []));
    const [ids, parents] = ['id', parent.key].map((key) => new Set(changed.map((row) => row[key])));
    const stored: readonly AnyRow[] = current[table] ?? [];
    return stored
      .filter((row) => parents?.has(row[parent.key]) && !ids?.has(row.id))
      .flatMap((before) => {
        const lost = rightsIn(table, before).filter(([, right]) => taken.has(right));
        const rest = { ...before, ...Object.fromEntries(lost.map(([key]) => [key, values[key]?.blank])) };
        return lost.length > 0 ? { table, before, after: rightsIn(table, rest).length > 0 ? rest : null } : [];
      });
  });
  return [...rows, ...(more as RowChange[])];
}
