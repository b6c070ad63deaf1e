import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { shippedPath } from '../../base/paths.ts';

/**
 * Serves the demo's sample files on a free port of loopback, for as long as `work` takes. So every door has them, and no
 * port stays open.
 */
export async function withSampleServer<T>(work: (port: number) => Promise<T>): Promise<T> {
  const server = createServer(async (request, response) => {
    const name = /^\/(\w[\w.-]*)(\?|$)/.exec(request.url ?? '')?.[1];
    const content = name && (await readFile(shippedPath('demo', 'samples', 'web', name)).catch(() => undefined));
    response.writeHead(content ? 200 : 404).end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work((server.address() as AddressInfo).port);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
