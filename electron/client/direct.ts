import { OWNER_ID } from '../../shared/access/rights.ts';
import type { ConnectionOverrides } from '../../shared/store/settings.ts';
import type { Send } from '../../shared/transport/send.ts';
import { type App, openApp } from '../core/api/app.ts';
import { dispatch } from '../core/api/dispatch.ts';
import { userIdOfLogin } from '../core/people/actor.ts';
import { keepRunning } from '../core/schedules/runner.ts';
import { type CallerFacts, callerOf } from '../core/store/context.ts';
import type { Client, Origin } from './client.ts';
import { callsOver } from './client.ts';

/** Whoever holds the database password owns the store, and may act as any login. */
export async function directCaller({ store }: App, login: string | undefined, origin: Origin): Promise<CallerFacts> {
  return { ...origin, userId: login === undefined ? OWNER_ID : await userIdOfLogin(store, login), isDirect: true };
}

export function sendTo(app: App, facts: CallerFacts): Send {
  return (method, input, { conversation, ...options } = {}) =>
    dispatch(app, callerOf({ ...facts, conversation }), method, input, options);
}

export function clientOf(app: App, facts: CallerFacts): Client {
  return {
    call: callsOver(sendTo(app, facts)),
    place: app.store.folder,
    workFolder: app.store.workFolder,
    warmUp: () => app.php.warmUp(),
    close: () => app.close(),
  };
}

type DirectTarget = { folder: string; login?: string; overrides?: ConnectionOverrides };

export async function connectDirect(
  { folder, login, overrides }: DirectTarget,
  origin: Origin,
  open = openApp,
): Promise<Client & { app: App }> {
  const app = await open(folder, overrides);
  try {
    const client = clientOf(app, await directCaller(app, login, origin));
    if (origin.door !== 'window') return { ...client, app };
    const stopSchedules = keepRunning(app);
    return { ...client, app, close: () => stopSchedules().then(client.close) };
  } catch (error) {
    await app.close();
    throw error;
  }
}
