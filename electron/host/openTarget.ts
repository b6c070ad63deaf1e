import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { OWNER_ID } from '../../shared/access/rights.ts';
import type { Target } from '../../shared/api/host.ts';
import type { Session } from '../../shared/api/session.ts';
import { dataPath } from '../base/paths.ts';
import type { Client, Origin } from '../client/client.ts';
import { clientOf } from '../client/direct.ts';
import { connectToServer, signInToServer } from '../client/remote.ts';
import { openApp } from '../core/api/app.ts';
import { userIdOfLogin } from '../core/people/actor.ts';
import type { Store } from '../core/store/store.ts';

const origin: Origin = { door: 'window', client: 'Toolroom' };

export type Opened = {
  id: string;
  target: Target;
  client: Client;
  session: Session;
  /** Absent where the store is reached through a server. */
  store?: Store;
};

export type OpenOptions = { openApp?: typeof openApp };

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
    const userId = target.login ? await userIdOfLogin(app.store, target.login) : OWNER_ID;
    return { client: clientOf(app, { ...origin, userId, isDirect: true }), store: app.store };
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
    case 'server': {
      const { url, login, secret = '' } = target;
      const key = login ? await signInToServer(url, login, secret, origin) : secret;
      return { client: await connectToServer({ url, key }, origin) };
    }
  }
}

export async function openTarget(target: Target, options: OpenOptions = {}): Promise<Opened> {
  const { client, store } = await reach(target, options);
  try {
    const session = await client.call('session.get', {});
    // A relative path would mean another folder on the next start.
    const settled = target.kind === 'folder' ? { ...target, folder: client.place } : target;
    return { id: randomUUID(), target: settled, client, session, store };
  } catch (error) {
    await client.close();
    throw error;
  }
}
