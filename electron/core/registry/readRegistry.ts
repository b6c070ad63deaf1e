import type { Registry } from '../../../shared/registry/registry.ts';
import { type Family, tablesIn } from '../../../shared/registry/tables.ts';
import type { Store } from '../store/store.ts';
import { keptWhileUnchanged } from './keptWhileUnchanged.ts';
import { readBetweenSaves } from './recovery.ts';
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

/** For callers that remember work by the registry's identity. */
export const readKeptRegistry = keptWhileUnchanged('tools', readRegistry);
