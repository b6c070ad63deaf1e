import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { messageOf, Refusal } from '../../shared/util/refusal.ts';

// Longer than any client or proxy keeps an idle connection, so that none is closed just as a request sets out on it.
const KEEP_ALIVE_MS = 620_000;
/** A caller who neither sends nor reads for this long is dropped, with whatever was held for them. */
const SILENCE_MS = 90_000;
const MAX_CONNECTIONS = 4096;

export type ListenOptions = { host: string; port: number; tls?: { cert: Buffer | string; key: Buffer | string } };

export type Listener = {
  port: number;
  /** Drops every connection, also those of requests still running. */
  close(): Promise<void>;
};

export async function listen(app: Hono, { host, port, tls }: ListenOptions): Promise<Listener> {
  const handle = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = tls ? createTlsServer(tls, handle) : createServer(handle);
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.timeout = SILENCE_MS;
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new Refusal(
      'no_connection',
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --port.`,
    );
  });
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
