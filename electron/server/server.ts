import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { Refusal } from '../../shared/refusal.ts';
import type { Send } from '../../shared/transport/send.ts';
import type { App } from '../api/app.ts';
import { dispatch } from '../api/dispatch.ts';
import { toReply } from '../api/toRefusal.ts';
import { createHttpApp } from '../http/httpApp.ts';
import { type ListenOptions, listen } from '../http/listen.ts';
import type { Visit } from '../http/readRequest.ts';
import { userIdOfKey } from '../keys/keys.ts';
import { SESSION_PREFIX } from '../keys/secrets.ts';
import { requireState } from '../store/store.ts';
import { Attempts } from './attempts.ts';
import { Exposure, type ExposureOptions, hostnameOf } from './exposure.ts';
import { signIn, signOut, userIdOfSession } from './sessions.ts';

const DRAIN_MS = 25_000;
/** For the last replies to leave before their connections are dropped. */
const LINGER_MS = 200;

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
  const running = new Set<Promise<unknown>>();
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
    const { token, door, client } = visit;
    if (!token) throw new Refusal('signed_out', 'Sign in first, with your password or your personal key.');
    const caller = { userId: await identify(visit, token), door, client, isDirect: false };
    return (method, input, callOptions) => {
      const reply = isClosing
        ? toReply(() =>
            Promise.reject(new Refusal('no_connection', 'The server is stopping, and did nothing. Try again.')),
          )
        : method === 'auth.signOut'
          ? toReply(() => signOut(store, token))
          : dispatch(app, caller, method, input, callOptions);
      running.add(reply);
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
  return {
    url: `${options.tls ? 'https' : 'http'}://${hostnameOf(options.host)}:${listener.port}`,
    async close() {
      isClosing = true;
      if (running.size > 0) {
        await Promise.race([Promise.all(running), sleep(DRAIN_MS, null, { ref: false })]);
        await sleep(LINGER_MS);
      }
      await listener.close();
      await Promise.all(running);
      await attempts.close();
    },
  };
}
