import type { registryApi } from '../../../shared/api/registry.ts';
import type { RowOf } from '../../../shared/registry/tables.ts';
import type { Handlers } from '../store/context.ts';
import { findDeleted, listHistory, readHistoryDetail, wasSaved } from './history.ts';
import { readTables } from './readRegistry.ts';
import { settleSaves } from './recovery.ts';
import { readRegistryLock } from './registryLock.ts';
import { revertChangeSet } from './revert.ts';
import { saveChangeSet } from './saveChangeSet.ts';
import { readStamps } from './stamps.ts';
import { hasTable, isAmong, selectRows, toTable } from './storedRows.ts';

export const registryHandlers: Handlers<typeof registryApi> = {
  'registry.get': (_input, { store }) => readTables(store, 'tools', 'repository'),
  'registry.stamps': (_input, { store }) => readStamps(store),
  'registry.notes': async ({ ids }, { store }) =>
    hasTable(store, 'notes')
      ? (toTable('notes', await selectRows(store, 'notes', isAmong('id', ids))) as RowOf<'notes'>[])
      : [],
  'registry.lock': ({ tables }, { store }) => readRegistryLock(store, tables),
  'registry.save': (input, { store, actor }) => saveChangeSet(store, actor, input),
  async 'registry.wasSaved'({ token }, { store }) {
    await settleSaves(store);
    return wasSaved(store, token);
  },
  'history.list': ({ beforeId }, { store }) => listHistory(store, beforeId),
  'history.get': ({ id }, { store, actor }) => readHistoryDetail(store, actor, id),
  'history.deleted': ({ rows }, { store }) => findDeleted(store, rows),
  'history.revert': (input, { store, actor }) => revertChangeSet(store, actor, input),
};
