import { finished } from 'node:stream/promises';
import type { HttpBindings } from '@hono/node-server';
import { noop } from 'es-toolkit';
import type { Context } from 'hono';
import { onAbort } from '../../shared/transport/onAbort.ts';
import { CANCEL_METHOD, outlivesConnection } from '../../shared/transport/overHttp.ts';
import type { Send } from '../../shared/transport/send.ts';
import { Refusal, unwrap } from '../../shared/util/refusal.ts';
import type { App } from '../core/api/app.ts';
import { dispatch, requireAccessTo } from '../core/api/dispatch.ts';
import { identify } from '../core/keys/identify.ts';
import { claimRequest, wasCancelled } from '../core/keys/requests.ts';
import { type Caller, callerOf } from '../core/store/context.ts';
import { requireState } from '../core/store/store.ts';
import { createHttpApp, type VisitorApi } from '../http/httpApp.ts';
import { type ListenOptions, listen } from '../http/listen.ts';
import { LARGE_BODY_BYTES, readVisit, type Visit } from '../http/readRequest.ts';
import { Exposure, type ExposureOptions, hostnameOf } from './exposure.ts';
import { answerMcp } from './mcpEndpoint.ts';
import { oauthRoutes } from './oauth/routes.ts';
import { Traffic } from './traffic.ts';
import { startUpkeep } from './upkeep.ts';
import { say } from './wordings.ts';

const NOBODY = 0;

export type ServerOptions = ListenOptions & ExposureOptions;

export type StoreServer = {
  url: string;
  /** Turns new requests away and lets the running ones finish. */
  close(): Promise<void>;
};

/** Serves an open store to people who hold no database password. Closing it leaves the store open. */
export async function startServer(app: App, options: ServerOptions): Promise<StoreServer> {
  const { store } = app;
  const exposure = new Exposure(options);
  requireState(store);
  const traffic = new Traffic(app);

  function sendAs(caller: Caller, token: string, requestId: string): Send {
    const identifiedAt = Date.now();
    return (method, input, { signal: hungUp, onProgress } = {}) => {
      // It must not queue behind the calls that it is meant to stop.
      if (method === CANCEL_METHOD) return dispatch(app, caller, method, input);
      const stop = new AbortController();
      onAbort(hungUp, async () => {
        if (!outlivesConnection(method) || (await wasCancelled(store, caller.userId, requestId))) stop.abort();
      });
      return traffic.send(
        caller,
        method,
        input,
        { signal: stop.signal, onProgress },
        {
          identifiedAt,
          identify: () => identify(store, token, caller.address),
          async claim() {
            hungUp?.throwIfAborted();
            if (requestId && outlivesConnection(method)) await claimRequest(store, caller.userId, requestId);
          },
        },
      );
    };
  }

  async function authenticate(visit: Visit): Promise<VisitorApi> {
    const { token, door, client, conversation, requestId, method, bytes, signal } = visit;
    if (!token) throw new Refusal('signed_out', say.signInFirst);
    const address = exposure.addressOf(visit);
    const identity = await identify(store, token, address);
    const caller = callerOf({ ...identity, door, client, conversation, address, isDirect: false });
    const send = sendAs(caller, token, requestId);
    if (bytes > LARGE_BODY_BYTES) await requireAccessTo(app, caller, method);
    return Object.assign(send, { roomForBody: () => traffic.roomFor(caller.userId, bytes, signal) });
  }

  async function signIn(input: unknown, visit: Visit): Promise<unknown> {
    const { door, client, method } = visit;
    const caller = callerOf({ userId: NOBODY, door, client, address: exposure.addressOf(visit), isDirect: false });
    return unwrap(await traffic.send(caller, method, input, {}));
  }

  function mcp(context: Context): Promise<Response> {
    const visit = readVisit(context);
    const ended = finished((context.env as HttpBindings).outgoing).catch(noop);
    const known = { address: exposure.addressOf(visit), origin: exposure.originOf(visit.headers), ended };
    return answerMcp(app, traffic, context.req.raw, { ...visit, ...known });
  }

  const http = createHttpApp({
    hostKind: 'server',
    allowsHost: (host) => exposure.allowsHost(host),
    openMethods: { 'auth.signIn': signIn },
    authenticate,
    routes: oauthRoutes(store, exposure).all('/mcp', mcp).all('/mcp/', mcp),
  });
  const listener = await listen(http, options);
  const stopUpkeep = await startUpkeep(store);
  return {
    url: `${options.tls ? 'https' : 'http'}://${hostnameOf(options.host)}:${listener.port}`,
    async close() {
      stopUpkeep();
      await traffic.drain();
      await listener.close();
    },
  };
}
