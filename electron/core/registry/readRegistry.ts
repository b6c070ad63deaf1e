import type { Registry } from '../../../shared/registry/registry.ts';
import { type Family, tablesIn } from '../../../shared/registry/tables.ts';
import type { Store } from '../store/store.ts';
import { readBetweenSaves } from './recovery.ts';
import { hasTable, selectRows, toTable } from './storedRows.ts';

/** The tools' tables, and those of the other families that the store has. */
export function readRegistry(store: Store, ...others: Family[]): Promise<Registry> {
  const names = tablesIn('tools', ...others).filter((name) => hasTable(store, name));
  return readBetweenSaves(store, async () => {
    const tables = names.map(async (name) => [name, toTable(name, await selectRows(store, name))]);
    return Object.fromEntries(await Promise.all(tables));
  });
}
