import type { registryApi } from '../../../shared/api/registry.ts';
import type { Handlers } from '../store/context.ts';
import { listHistory, readHistoryDetail, wasSaved } from './history.ts';
import { readRegistry } from './readRegistry.ts';
import { settleSaves } from './recovery.ts';
import { readRegistryLock } from './registryLock.ts';
import { revertChangeSet } from './revert.ts';
import { saveChangeSet } from './saveChangeSet.ts';

export const registryHandlers: Handlers<typeof registryApi> = {
  'registry.get': (_input, { store }) => readRegistry(store),
  'registry.lock': (_input, { store }) => readRegistryLock(store),
  'registry.save': (input, { store, actor }) => saveChangeSet(store, actor, input),
  async 'registry.wasSaved'({ token }, { store }) {
    await settleSaves(store);
    return wasSaved(store, token);
  },
  'history.list': ({ beforeId }, { store }) => listHistory(store, beforeId),
  'history.get': ({ id }, { store, actor }) => readHistoryDetail(store, actor, id),
  'history.revert': (input, { store, actor }) => revertChangeSet(store, actor, input),
};
