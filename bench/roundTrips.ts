import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { connectDirect } from '../electron/client/direct.ts';
import type { DatabaseAddress } from '../electron/core/database/database.ts';
import { generateStore } from './data.ts';
import { editedRows, rewordFields, sizeAt } from './features.ts';
import { timed } from './measure.ts';

const LATENCY_MS = 30;

export type RoundTrips = { work: string; scale: number; roundTrips: number };

/** A line to the database on which every answer is late. */
async function slowLine({ host, port = 0 }: DatabaseAddress, delayMs: number): Promise<{ port: number } & Disposable> {
  const server = createServer({ noDelay: true }, (client) => {
    const upstream: Socket = connect({ host, port, noDelay: true });
    client.on('error', () => {}).pipe(upstream);
    upstream.on('error', () => {}).on('data', (chunk) => setTimeout(() => client.write(chunk), delayMs));
    upstream.on('close', () => setTimeout(() => client.end(), delayMs));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, [Symbol.dispose]: () => void server.close() };
}

/** The waits that a far database adds, counted as the extra time over a near one, divided by the latency. */
export async function roundTrips(seed: number): Promise<RoundTrips[]> {
  const rows: RoundTrips[] = [];
  for (const scale of [1, 10]) {
    await using shop = await generateStore(seed, sizeAt(scale));
    const visit = async (delayMs: number): Promise<number[]> => {
      using line = await slowLine(shop.address, delayMs);
      const started = performance.now();
      const client = await connectDirect(
        { folder: shop.folder, overrides: { host: '127.0.0.1', port: line.port } },
        { door: 'window', client: 'bench' },
      );
      await client.call('session.get', {});
      await Promise.all([client.call('registry.get', {}), client.call('people.get', {})]);
      const opening = performance.now() - started;
      const save = async (): Promise<number> => {
        const changes = await editedRows(client, rewordFields);
        return timed(() => client.call('registry.save', { summary: 'Bench', rows: changes }));
      };
      const times = [opening, await save(), await save()];
      await client.close();
      return times;
    };
    await visit(0);
    const [near, far] = [await visit(0), await visit(LATENCY_MS)];
    ['Connect and open a store', 'Save 200 changed rows', 'Save 200 more'].forEach((work, at) => {
      rows.push({ work, scale, roundTrips: Math.round(((far[at] ?? 0) - (near[at] ?? 0)) / (LATENCY_MS - 1)) });
    });
  }
  return rows;
}
