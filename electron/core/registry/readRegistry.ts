import type { Registry } from '../../../shared/registry/registry.ts';
import { type Family, tablesIn } from '../../../shared/registry/tables.ts';
import type { Store } from '../store/store.ts';
import { readBetweenSaves } from './recovery.ts';
import { checksums } from './stamps.ts';
import { hasTable, selectRows, toTable } from './storedRows.ts';

/** Only those tables of these families that the store has. */
export function readTables(store: Store, ...families: Family[]): Promise<Registry> {
  const names = tablesIn(...families).filter((name) => hasTable(store, name));
  return readBetweenSaves(store, async () => {
    const tables = names.map(async (name) => [name, toTable(name, await selectRows(store, name))]);
    return Object.fromEntries(await Promise.all(tables));
  });
}

export function readRegistry(store: Store): Promise<Registry> {
  return readTables(store, 'tools');
}

const KEPT_MS = 300_000;

const kept = new WeakMap<Store, { stamp: string | undefined; registry: Registry; timer: NodeJS.Timeout }>();

/** The very same object for as long as the tools' tables are unchanged, for callers that remember work by it. */
export async function readKeptRegistry(store: Store): Promise<Registry> {
  const stamp = (await checksums(store, tablesIn('tools'))).tools;
  const known = kept.get(store);
  const registry = known && known.stamp === stamp ? known.registry : await readRegistry(store);
  clearTimeout(kept.get(store)?.timer);
  kept.set(store, { stamp, registry, timer: setTimeout(() => kept.delete(store), KEPT_MS).unref() });
  return registry;
}
