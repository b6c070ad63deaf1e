import type { registryApi } from '../../../shared/api/registry.ts';
import { readRegistry } from '../../registry/readRegistry.ts';
import type { Handlers } from '../context.ts';

export const registryHandlers: Handlers<typeof registryApi> = {
  'registry.get': (_input, { store }) => readRegistry(store),
};
