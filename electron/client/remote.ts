import type { Method, Output } from '../../shared/api/index.ts';
import { overHttp } from '../../shared/transport/overHttp.ts';
import type { SendOptions } from '../../shared/transport/send.ts';
import { isLoopbackName } from '../../shared/util/loopback.ts';
import { Refusal, unwrap } from '../../shared/util/refusal.ts';
import { storeKey, workFolderOf } from '../core/store/store.ts';
import type { Client, Origin } from './client.ts';

export type ServerTarget = { url: string; key: string };

/** The address as typed, brought to one spelling that ends with a slash. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  const hasScheme = /^\w+:\/\//.test(text);
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username) {
    throw new Refusal('no_connection', {
      en: "That is not a server's address. Write it as https://shop.example.com:8443.",
      ru: 'Это не адрес сервера. Запишите его как https://shop.example.com:8443.',
      uk: 'Це не адреса сервера. Запишіть її як https://shop.example.com:8443.',
    });
  }
  const isLocal = isLoopbackName(url.hostname);
  if (url.protocol === 'http:' && !isLocal) {
    throw new Refusal('no_connection', {
      en: `Plain http would send your key or password to ${url.host} unencrypted. Use https, or an SSH tunnel to 127.0.0.1.`,
      ru: `По http ваш ключ или пароль ушёл бы на ${url.host} без шифрования. Используйте https или SSH.`,
      uk: `Через http ваш ключ або пароль пішов би на ${url.host} без шифрування. Використайте https або SSH.`,
    });
  }
  const protocol = isLocal && !hasScheme ? 'http:' : url.protocol;
  return `${protocol}//${url.host}${url.pathname.replace(/\/?$/, '/')}`;
}

/** Trades a login and password for a token that serves as a key. */
export async function signInToServer(url: string, login: string, password: string, origin: Origin): Promise<string> {
  const send = overHttp({ url: serverAddress(url), token: null, ...origin });
  return (unwrap(await send('auth.signIn', { login, password })) as Output<'auth.signIn'>).token;
}

/** Makes no request: a wrong address or key shows at the first call. */
export async function connectToServer({ url, key }: ServerTarget, origin: Origin): Promise<Client> {
  const place = serverAddress(url);
  const send = overHttp({ url: place, token: key.trim(), ...origin });
  return {
    call: async <M extends Method>(method: M, input: unknown, options?: SendOptions) =>
      unwrap(await send(method, input, options)) as Output<M>,
    place,
    workFolder: workFolderOf(storeKey(place)),
    warmUp() {},
    async close() {},
  };
}
