import type { authApi } from '../../../shared/api/auth.ts';
import type { keysApi } from '../../../shared/api/keys.ts';
import type { Handlers } from '../store/context.ts';
import { issueKey, listKeys, revokeKey } from './keys.ts';
import { noteCancel } from './requests.ts';
import { signIn } from './sessions.ts';
import { endToken } from './tokens.ts';

export const keysHandlers: Handlers<typeof authApi & typeof keysApi> = {
  'auth.signIn': async (input, { store, caller }) => ({ token: await signIn(store, caller.address, input) }),
  'auth.signOut': (_input, { store, caller }) => endToken(store, caller.tokenHash).then(() => null),
  'request.cancel': (requestId, { store, actor }) => noteCancel(store, actor.id, requestId),
  'keys.list': (_input, { store, actor }) => listKeys(store, actor),
  'keys.issue': (input, { store, actor }) => issueKey(store, actor, input),
  'keys.revoke': ({ id }, { store, actor }) => revokeKey(store, actor, id),
};
