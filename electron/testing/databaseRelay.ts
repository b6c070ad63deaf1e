import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { DatabaseAddress } from '../core/database/database.ts';

/** Stands between a store and the test database, to count its requests, cut it off as a kill does, or go silent. */
export async function startRelay(address: DatabaseAddress) {
  const sockets = new Set<Socket>();
  const silenced = new WeakSet<Socket>();
  let isDeaf = false;
  let requestsLeft = Number.POSITIVE_INFINITY;
  let beforeRequest: (() => Promise<void> | undefined) | undefined;
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const relay = {
    requests: 0,
    /** Lets this many more requests through, then drops every connection and takes no new one. */
    cutAfter(requests: number) {
      requestsLeft = requests;
    },
    /** Each request waits for what `hook` returns, so that a test can act at an exact point of another's work. */
    beforeEachRequest(hook: typeof beforeRequest) {
      beforeRequest = hook;
    },
    /** The open connections pass nothing more, and neither end hears of the other closing. */
    goSilent({ newOnesToo = false } = {}) {
      for (const socket of sockets) silenced.add(socket);
      isDeaf = newOnesToo;
    },
    connections: () => [...sockets].filter((socket) => !silenced.has(socket)).length / 2,
  };
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = address.socket ? connect(address.socket) : connect(address.port ?? 3306, address.host);
    for (const socket of [client, upstream]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    }
    if (isDeaf) silenced.add(client);
    const unlessSilent =
      <T>(pass: (value: T) => unknown) =>
      (value: T) =>
        silenced.has(client) || pass(value);
    // The store waits for each answer, so all that it sends between two of them is one request.
    let isAnswered = true;
    let held: Promise<unknown> | undefined;
    client.on(
      'data',
      unlessSilent((chunk: Buffer) => {
        if (isAnswered) {
          relay.requests++;
          requestsLeft--;
          held = beforeRequest?.();
        }
        isAnswered = false;
        if (requestsLeft < 0) cut();
        else if (held) held = held.then(() => upstream.write(chunk));
        else upstream.write(chunk);
      }),
    );
    upstream.on(
      'data',
      unlessSilent((chunk: Buffer) => {
        isAnswered = true;
        client.write(chunk);
      }),
    );
    for (const event of ['end', 'close'])
      client.on(
        event,
        unlessSilent(() => upstream.destroy()),
      );
    upstream.on(
      'close',
      unlessSilent(() => client.destroy()),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(relay, {
    overrides: { host: '127.0.0.1', port: (server.address() as AddressInfo).port },
    [Symbol.dispose]() {
      cut();
      server.close();
    },
  });
}
