import { overHttp } from '../../shared/transport/overHttp.ts';
import { serverAddress } from '../../shared/transport/serverAddress.ts';
import { storeKey, workFolderOf } from '../core/store/store.ts';
import type { Client, Origin } from './client.ts';
import { callsOver } from './client.ts';

export type ServerTarget = { url: string; key: string };

/** Trades a login and password for a token that serves as a key. */
export async function signInToServer(url: string, login: string, password: string, origin: Origin): Promise<string> {
  const send = overHttp({ url: serverAddress(url), token: null, ...origin });
  return (await callsOver(send)('auth.signIn', { login, password })).token;
}

/** Makes no request: a wrong address or key shows at the first call. */
export async function connectToServer({ url, key }: ServerTarget, origin: Origin): Promise<Client> {
  const place = serverAddress(url);
  const send = overHttp({ url: place, token: key.trim(), ...origin });
  return {
    call: callsOver(send),
    place,
    workFolder: workFolderOf(storeKey(place)),
    warmUp() {},
    async close() {},
  };
}
