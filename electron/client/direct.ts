import { OWNER_ID } from '../../shared/access/rights.ts';
import type { Method, Output } from '../../shared/api/index.ts';
import type { ConnectionOverrides } from '../../shared/store/settings.ts';
import type { SendOptions } from '../../shared/transport/send.ts';
import { unwrap } from '../../shared/util/refusal.ts';
import { type App, openApp } from '../core/api/app.ts';
import { dispatch } from '../core/api/dispatch.ts';
import { userIdOfLogin } from '../core/people/actor.ts';
import { type CallerFacts, callerOf } from '../core/store/context.ts';
import type { Client, Origin } from './client.ts';

export function clientOf(app: App, facts: CallerFacts): Client {
  return {
    call: async <M extends Method>(method: M, input: unknown, { conversation, ...options }: SendOptions = {}) =>
      unwrap(await dispatch(app, callerOf({ ...facts, conversation }), method, input, options)) as Output<M>,
    place: app.store.folder,
    workFolder: app.store.workFolder,
    warmUp: () => app.php.warmUp(),
    close: () => app.close(),
  };
}

export type DirectTarget = { folder: string; login?: string; overrides?: ConnectionOverrides };

/** Whoever holds the database password owns the store, and may act as any login. */
export async function connectDirect({ folder, login, overrides }: DirectTarget, origin: Origin): Promise<Client> {
  const app = await openApp(folder, overrides);
  try {
    const userId = login === undefined ? OWNER_ID : await userIdOfLogin(app.store, login);
    return clientOf(app, { ...origin, userId, isDirect: true });
  } catch (error) {
    await app.close();
    throw error;
  }
}
