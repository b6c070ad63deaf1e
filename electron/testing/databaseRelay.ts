import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { DatabaseAddress } from '../core/store/database.ts';

/** Stands between a store and the test database, to count its requests and to cut it off as a killed process is. */
export async function startRelay(address: DatabaseAddress) {
  const sockets = new Set<Socket>();
  let requestsLeft = Number.POSITIVE_INFINITY;
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const relay = {
    requests: 0,
    /** Lets this many more requests through, then drops every connection and takes no new one. */
    cutAfter(requests: number) {
      requestsLeft = requests;
    },
  };
  const server = createServer((client) => {
    const upstream = address.socket ? connect(address.socket) : connect(address.port ?? 3306, address.host);
    for (const socket of [client, upstream]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    }
    // The store waits for each answer, so all that it sends between two of them is one request.
    let isAnswered = true;
    client.on('data', (chunk) => {
      if (isAnswered) {
        relay.requests++;
        requestsLeft--;
      }
      isAnswered = false;
      if (requestsLeft < 0) cut();
      else upstream.write(chunk);
    });
    upstream.on('data', (chunk) => {
      isAnswered = true;
      client.write(chunk);
    });
    client.on('close', () => upstream.destroy());
    upstream.on('close', () => client.destroy());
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
