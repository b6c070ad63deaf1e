import type { keysApi } from '../../../shared/api/keys.ts';
import type { Handlers } from '../store/context.ts';
import { issueKey, listKeys, revokeKey } from './keys.ts';

export const keysHandlers: Handlers<typeof keysApi> = {
  'keys.list': (_input, { store, actor }) => listKeys(store, actor),
  'keys.issue': (input, { store, actor }) => issueKey(store, actor, input),
  'keys.revoke': ({ id }, { store, actor }) => revokeKey(store, actor, id),
};
