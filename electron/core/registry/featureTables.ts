import { tablesIn } from '../../../shared/registry/tables.ts';
import type { Store } from '../store/store.ts';
import { hasNoteColumn } from './noteColumns.ts';
import { hasTable } from './storedRows.ts';

/** What this version of the store can hold. `basic` notes have no kinds, categories, groups or order. */
export function featureTables(store: Store): { memory: 'full' | 'basic' | 'none'; repository: boolean } {
  return {
    memory: hasNoteColumn(store, 'kind_key') ? 'full' : hasTable(store, 'notes') ? 'basic' : 'none',
    repository: tablesIn('repository').every((name) => hasTable(store, name)),
  };
}
