import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { noop } from 'es-toolkit';
import type { Target } from '../../shared/api/host.ts';
import type { Session } from '../../shared/api/session.ts';
import { dataPath } from '../base/paths.ts';
import type { Client, Origin } from '../client/client.ts';
import { clientOf, directCaller } from '../client/direct.ts';
import { connectToServer, signInToServer } from '../client/remote.ts';
import { openApp } from '../core/api/app.ts';
import type { Store } from '../core/store/store.ts';
import type { SshOptions, SshTarget } from '../ssh/connect.ts';

const origin: Origin = { door: 'window', client: 'Toolroom' };
const SIGN_OUT_MS = 2000;

export type Opened = {
  id: string;
  target: Target;
  client: Client;
  session: Session;
  /** Absent where the store is reached through a server or over SSH. */
  store?: Store;
};

export type OpenOptions = SshOptions & { openApp?: typeof openApp };

export function sshTargetOf({ auth, keyFile = '', secret, kind: _kind, ...rest }: Target & { kind: 'ssh' }): SshTarget {
  if (auth === 'password') return { ...rest, password: secret ?? '' };
  return auth === 'key' ? { ...rest, keyFile: cleanPath(keyFile), passphrase: secret } : rest;
}

/** A path as people paste it: quoted by a file manager, or beginning with `~`. */
function cleanPath(typed: string): string {
  return typed
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .replace(/^~(?=$|[/\\])/, () => homedir());
}

async function reachFolder(
  target: Target & { kind: 'folder' },
  options: OpenOptions,
): Promise<Pick<Opened, 'client' | 'store'>> {
  const app = await (options.openApp ?? openApp)(cleanPath(target.folder), target.overrides);
  try {
    if (app.store.config.TOOLROOM_DEMO) {
      await (await import('../../demo/samples/agentWork.ts')).renewSampleRequest(app);
    }
    return { client: clientOf(app, await directCaller(app, target.login, origin)), store: app.store };
  } catch (error) {
    await app.close();
    throw error;
  }
}

async function reach(target: Target, options: OpenOptions): Promise<Pick<Opened, 'client' | 'store'>> {
  switch (target.kind) {
    case 'demo': {
      const folder = dataPath('demo');
      const { createDemo } = await import('../../demo/createDemo.ts');
      await createDemo(folder);
      return reachFolder({ kind: 'folder', folder }, options);
    }
    case 'folder':
      return reachFolder(target, options);
    case 'ssh': {
      const { connectOverSsh } = await import('../ssh/connect.ts');
      return { client: await connectOverSsh(sshTargetOf(target), origin, options) };
    }
    case 'server': {
      const { url, login, secret = '' } = target;
      if (!login) return { client: await connectToServer({ url, key: secret }, origin) };
      const client = await connectToServer({ url, key: await signInToServer(url, login, secret, origin) }, origin);
      // A sign-in that the server cannot be told of runs out by itself.
      const close = (): Promise<void> =>
        client.call('auth.signOut', {}, { signal: AbortSignal.timeout(SIGN_OUT_MS) }).then(noop, noop);
      return { client: { ...client, close } };
    }
  }
}

/** The target for next time, when a relative path would mean another file, and a yes to a host must not count again. */
function targetToRemember(target: Target, client: Client): Target {
  if (target.kind === 'folder') return { ...target, folder: client.place };
  if (target.kind !== 'ssh') return target;
  return { ...target, keyFile: target.keyFile && resolve(cleanPath(target.keyFile)), fingerprint: undefined };
}

export async function openTarget(target: Target, options: OpenOptions = {}): Promise<Opened> {
  const { client, store } = await reach(target, options);
  try {
    const session = await client.call('session.get', {});
    return { id: randomUUID(), target: targetToRemember(target, client), client, session, store };
  } catch (error) {
    await client.close();
    throw error;
  }
}
