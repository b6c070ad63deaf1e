import type { Stamps } from '../../../shared/api/registry.ts';
import { REGISTRY_TABLES, TABLES } from '../../../shared/registry/tables.ts';
import { list, sql, table } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { hasTable } from './storedRows.ts';

/** A checksum reads its whole table, so an answer serves all windows for this many times as long as it took. */
const REST_FACTOR = 50;

const latest = new WeakMap<Store, { stamps: Promise<Stamps>; freshUntil: number }>();

export async function checksums(store: Store, tables = REGISTRY_TABLES): Promise<Stamps> {
  const names = tables.filter((name) => hasTable(store, name));
  const sums = await store.db.rows<{ Checksum: unknown }>(
    sql`CHECKSUM TABLE ${list(names.map((name) => table(TABLES[name].name)))}`,
  );
  const stamps: Stamps = {};
  for (const [at, name] of names.entries()) {
    const { family } = TABLES[name];
    stamps[family] = `${stamps[family] ?? ''}${sums[at]?.Checksum} `;
  }
  return stamps;
}

/** Checksums notice other programs' writes too, which leave no trace in the history. */
export function readStamps(store: Store): Promise<Stamps> {
  const start = performance.now();
  const known = latest.get(store);
  if (known && start < known.freshUntil) return known.stamps;
  const entry = { stamps: checksums(store), freshUntil: Number.POSITIVE_INFINITY };
  latest.set(store, entry);
  entry.stamps.then(
    () => (entry.freshUntil = start + Math.min(10_000, (performance.now() - start) * REST_FACTOR)),
    () => latest.delete(store),
  );
  return entry.stamps;
}
