import { pick } from 'es-toolkit';
import { type ChangedRow, type Changes, nameOf } from '../../../shared/writes/changes.ts';
import type { ThingChanges } from '../../../shared/writes/things.ts';

function thingOf(table: string, keyColumns: string[], { before, after, name }: Partial<ChangedRow>): ThingChanges {
  const row = after ?? before ?? {};
  const key = pick(row, keyColumns);
  const kind = before && after ? 'changed' : after ? 'added' : 'removed';
  const values = Object.keys(row)
    .filter((column) => (kind === 'changed' ? before?.[column] !== after?.[column] : !keyColumns.includes(column)))
    .map((column) => ({
      column,
      before: before && { text: before[column] ?? null },
      after: after && { text: after[column] ?? null },
    }));
  const head = { table, kind, name: name ?? nameOf(row) } as const;
  return { ...head, id: Object.values(key).join(', '), rows: [{ ...head, key, values }], rowCount: 1, files: [] };
}

/** The rows that came with a rehearsal, for when the store does not keep it: it is old, or the store can only be browsed. */
export function firstThings({ tables }: Changes): ThingChanges[] {
  return tables.flatMap(({ table, rows }) =>
    rows
      ? [...rows.changed, ...rows.added.map((after) => ({ after })), ...rows.removed.map((before) => ({ before }))].map(
          (row) => thingOf(table, rows.key, row),
        )
      : [],
  );
}
