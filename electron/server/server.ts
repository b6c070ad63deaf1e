import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { onAbort } from '../../shared/transport/onAbort.ts';
import { CANCEL_METHOD, outlivesConnection } from '../../shared/transport/overHttp.ts';
import type { Send } from '../../shared/transport/send.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { logError } from '../base/log.ts';
import type { App } from '../core/api/app.ts';
import { dispatch } from '../core/api/dispatch.ts';
import { userIdOfKey } from '../core/keys/keys.ts';
import { SESSION_PREFIX } from '../core/keys/secrets.ts';
import { callerOf } from '../core/store/context.ts';
import { explainDatabaseError } from '../core/store/databaseErrors.ts';
import { releaseAbandonedLocks } from '../core/store/locks.ts';
import { requireState } from '../core/store/store.ts';
import { toReply } from '../core/store/toRefusal.ts';
import { createHttpApp } from '../http/httpApp.ts';
import { type ListenOptions, listen } from '../http/listen.ts';
import type { Visit } from '../http/readRequest.ts';
import { Attempts } from './attempts.ts';
import { noteCancel, wasCancelled } from './cancels.ts';
import { Exposure, type ExposureOptions, hostnameOf } from './exposure.ts';
import { signIn, signOut, userIdOfSession } from './sessions.ts';

const DRAIN_MS = 25_000;
/** For the last replies to leave before their connections are dropped. */
const LINGER_MS = 200;
const SWEEP_EVERY_MS = 15_000;

const STOPPING = new Refusal('no_connection', 'The server is stopping, and did nothing. Try again.').toJSON();

const credentials = z.object({ login: z.string(), password: z.string() });

export type ServerOptions = ListenOptions & ExposureOptions;

export type StoreServer = {
  url: string;
  /** Turns new requests away and lets the running ones finish, since MyISAM cannot take half a write back. */
  close(): Promise<void>;
};

/** Serves an open store to people who hold no database password. Closing it leaves the store open. */
export async function startServer(app: App, options: ServerOptions): Promise<StoreServer> {
  const { store } = app;
  const exposure = new Exposure(options);
  requireState(store);
  const attempts = new Attempts(store);
  const running = new Map<Promise<unknown>, AbortController>();
  let isClosing = false;

  async function identify(visit: Visit, token: string): Promise<number> {
    const peer = exposure.peerOf(visit);
    if (token.startsWith(SESSION_PREFIX)) {
      const userId = await userIdOfSession(store, token, peer);
      if (userId === undefined) throw new Refusal('signed_out', 'Your sign-in has ended. Sign in again.');
      return userId;
    }
    const userId = await userIdOfKey(store, token);
    if (userId !== undefined) return userId;
    await attempts.countWrongKey(peer.address);
    throw new Refusal(
      'signed_out',
      'This key is unknown or revoked. Check that it was copied whole, or get a new one.',
    );
  }

  async function authenticate(visit: Visit): Promise<Send> {
    const { token, door, client, requestId } = visit;
    if (!token) throw new Refusal('signed_out', 'Sign in first, with your password or your personal key.');
    const userId = await identify(visit, token);
    const answer: Send = async (method, input, callOptions) => {
      if (method === CANCEL_METHOD) return toReply(() => noteCancel(store, userId, input));
      if (isClosing) return { ok: false, error: STOPPING };
      if (method === 'auth.signOut') return toReply(() => signOut(store, token));
      return dispatch(app, callerOf({ userId, door, client, isDirect: false }), method, input, callOptions);
    };
    return (method, input, { signal: hungUp, onProgress } = {}) => {
      const stop = new AbortController();
      onAbort(hungUp, async () => {
        if (!outlivesConnection(method) || (await wasCancelled(store, userId, requestId))) stop.abort();
      });
      const reply = answer(method, input, { signal: stop.signal, onProgress });
      running.set(reply, stop);
      return reply.finally(() => running.delete(reply));
    };
  }

  async function signInWithPassword(input: unknown, visit: Visit): Promise<{ token: string }> {
    const typed = credentials.safeParse(input);
    if (!typed.success) throw new Refusal('invalid', 'Send a login and a password, both as text.');
    return { token: await signIn(store, attempts, exposure.peerOf(visit), typed.data) };
  }

  const http = createHttpApp({
    hostKind: 'server',
    allowsHost: (host) => exposure.allowsHost(host),
    openMethods: { 'auth.signIn': signInWithPassword },
    authenticate,
  });
  const listener = await listen(http, options);
  // The shop's own program waits for these locks too, and the next call may be hours away.
  const sweep = (): Promise<void> =>
    releaseAbandonedLocks(store).catch((error: unknown) => {
      if (!explainDatabaseError(error)) logError(error);
    });
  await sweep();
  const sweeping = setInterval(sweep, SWEEP_EVERY_MS).unref();
  return {
    url: `${options.tls ? 'https' : 'http'}://${hostnameOf(options.host)}:${listener.port}`,
    async close() {
      isClosing = true;
      clearInterval(sweeping);
      if (running.size > 0) {
        await Promise.race([Promise.all(running.keys()), sleep(DRAIN_MS, null, { ref: false })]);
        await sleep(LINGER_MS);
      }
      await listener.close();
      for (const stop of running.values()) stop.abort();
      await Promise.all(running.keys());
      await attempts.close();
    },
  };
}
