import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Passes each request to the next of the servers, and counts what each got. */
export async function startAlternatingProxy(urls: readonly string[]) {
  const counts = urls.map(() => 0);
  let turn = 0;
  const proxy = createServer((asked, answer) => {
    const at = turn++ % urls.length;
    counts[at] = (counts[at] ?? 0) + 1;
    const passed = request(
      `${urls[at]}${asked.url}`,
      { method: asked.method, headers: asked.headers, agent: false },
      (reply) => {
        answer.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
        reply.pipe(answer);
      },
    );
    asked.pipe(passed.on('error', () => answer.destroy()));
    answer.on('close', () => passed.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    counts,
    close() {
      proxy.close().closeAllConnections();
    },
  };
}
