import type { keysApi } from '../../../shared/api/keys.ts';
import { issueKey, listKeys, revokeKey } from '../../keys/keys.ts';
import type { Handlers } from '../context.ts';

export const keysHandlers: Handlers<typeof keysApi> = {
  'keys.list': (_input, { store, actor }) => listKeys(store, actor),
  'keys.issue': (input, { store, actor }) => issueKey(store, actor, input),
  'keys.revoke': ({ id }, { store, actor }) => revokeKey(store, actor, id),
};
