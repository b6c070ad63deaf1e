import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { Target } from '../../shared/api/host.ts';
import type { Session } from '../../shared/api/session.ts';
import type { Client } from '../client/client.ts';
import type { Store } from '../core/store/store.ts';
import { cleanPath, type ReachOptions, reach } from './reach.ts';

export type Opened = {
  id: string;
  target: Target;
  client: Client;
  session: Session;
  /** Absent where the store is reached through a server or over SSH. */
  store?: Store;
};

/** The target for next time, when a relative path would mean another file, and a yes to a host must not count again. */
function targetToRemember(target: Target, client: Client): Target {
  if (target.kind === 'folder') return { ...target, folder: client.place };
  if (target.kind !== 'ssh') return target;
  return { ...target, keyFile: target.keyFile && resolve(cleanPath(target.keyFile)), fingerprint: undefined };
}

export async function openTarget(target: Target, options: ReachOptions = {}): Promise<Opened> {
  const cleaned = target.kind === 'folder' ? { ...target, folder: cleanPath(target.folder) } : target;
  const { app, ...client } = await reach(cleaned, { door: 'window', client: 'Toolroom' }, options);
  try {
    if (app?.store.config.TOOLROOM_DEMO)
      await (await import('../../demo/samples/agentWork.ts')).renewSampleRequest(app);
    const session = await client.call('session.get', {});
    return { id: randomUUID(), target: targetToRemember(target, client), client, session, store: app?.store };
  } catch (error) {
    await client.close();
    throw error;
  }
}
