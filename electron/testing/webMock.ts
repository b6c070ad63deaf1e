import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';

const PACKERS = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };

/** What a request came to, without what differs between any two clients. */
function echoOf({ method, url, headers }: IncomingMessage, body: Buffer) {
  const { connection: _, expect: __, 'accept-encoding': ___, ...rest } = headers;
  const text = JSON.stringify({
    method,
    url,
    headers: Object.fromEntries(Object.entries(rest).sort()),
    body: body.toString('latin1'),
  });
  return text.replace(/-{24}\w{16,22}/g, 'BOUNDARY').replace(/(?<="content-length":")\d+(?=".*BOUNDARY)/, 'N');
}

/** A web service on loopback. A path that it does not know echoes the request. */
export async function startWebMock(tls?: { key: Buffer; cert: Buffer }) {
  const received: { method: string; url: string; body: string }[] = [];
  const routes: Record<string, (response: ServerResponse, query: URLSearchParams) => unknown> = {
    '/status': (response, query) =>
      response.writeHead(Number(query.get('is')), { 'Content-Type': 'text/plain', 'Content-Length': 4 }).end('body'),
    '/go': (response, query) =>
      response.writeHead(Number(query.get('by') ?? 302), { Location: query.get('to') ?? '/go' }).end(),
    '/packed': (response, query) => {
      const by = query.get('by') as keyof typeof PACKERS;
      response.writeHead(200, { 'Content-Encoding': by }).end(PACKERS[by]('ї'.repeat(Number(query.get('size') ?? 50))));
    },
    '/bytes': (response) => response.setHeader('Set-Cookie', ['a=1', 'b=\xe9']).end(Buffer.from([0, 255, 128, 10])),
    '/xml': (response) => response.end('<rates><rate>4.5</rate></rates>'),
    '/count': (response) => response.end(String(received.length)),
    '/silent': () => {},
    '/drop': (response) => response.destroy(),
    '/short': (response) => response.writeHead(200, { 'Content-Length': 9 }).write('abc', () => response.destroy()),
  };
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    received.push({ method: request.method ?? '', url: request.url ?? '', body: body.toString() });
    response.sendDate = false;
    response.setHeader('Connection', 'close');
    const route = routes[pathname];
    if (route) route(response, searchParams);
    else response.end(echoOf(request, body));
  };
  const server = tls ? createSecureServer(tls, answer) : createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    host: `127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}`,
    received,
    sends: () => received.filter(({ method }) => method !== 'GET'),
    [Symbol.dispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export type WebMock = Awaited<ReturnType<typeof startWebMock>>;
