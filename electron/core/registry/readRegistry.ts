import type { Registry } from '../../../shared/registry/registry.ts';
import type { Store } from '../store/store.ts';
import { readBetweenSaves } from './recovery.ts';
import { readStoredRows, toRegistry } from './storedRows.ts';

export async function readRegistry(store: Store): Promise<Registry> {
  return toRegistry(await readBetweenSaves(store, () => readStoredRows(store)));
}
