import type { Client } from '../electron/client/client.ts';
import { connectOverSsh } from '../electron/ssh/connect.ts';
import { type SshHost, startSshHost } from '../electron/testing/sshHost.ts';
import { startTestStore } from '../electron/testing/testStore.ts';
import { alone, ensure, inTurn, type Row, timed } from './measure.ts';

const ROUND_TRIP_MS = 50;

const MODULE = `function CmdAsk($user, $in) {
  for ($done = 0; $done < $in['queries']; $done++) MELBIS()->SqlSelect(__LINE__, 'SELECT id FROM {DBNICK}_user');
  return ['result' => true, 'message' => "$done"];
}`;

/** A store behind a real sshd. A call's round trips are its extra time over a near host, divided by the latency. */
export async function overSsh(): Promise<Row[]> {
  await using shop = await startTestStore();
  await shop.addTool('bench_agent_ask', { commands: { CmdAsk: { queries: 'int!' } }, php: MODULE });
  using near = await startSshHost();
  using far = await startSshHost({ roundTripMs: ROUND_TRIP_MS });
  const open = async ({ address, keyFile, fingerprint }: SshHost): Promise<Client> => {
    const client = await connectOverSsh(
      { address, keyFile, fingerprint, folder: shop.folder },
      { door: 'window', client: 'bench' },
    );
    await client.call('session.get', {});
    await client.call('registry.get', {});
    return client;
  };
  const opening = async (): Promise<number> => {
    const started = performance.now();
    const client = await open(far);
    const elapsed = performance.now() - started;
    await client.close();
    return elapsed;
  };
  const first = await opening();
  const [again = []] = await inTurn(7, 0, [opening]);
  const rows = [alone('Opening a far store over SSH, the first time', [first]), alone('Opening it again', again)];
  const clients = [await open(near), await open(far)];
  for (const queries of [1, 100]) {
    const request = { unit: 'BENCH_AGENT_ASK', command: 'CmdAsk', params: JSON.stringify({ queries }) };
    const calling = (client: Client) => () =>
      timed(async () => {
        const outcome = await client.call('tools.run', request);
        ensure('message' in outcome && outcome.message === String(queries), JSON.stringify(outcome));
      });
    const [nearTimes = [], farTimes = []] = await inTurn(30, 10, clients.map(calling));
    const extra = farTimes.map((time, at) => (time - (nearTimes[at] ?? 0)) / ROUND_TRIP_MS);
    rows.push(alone(`A call whose module makes ${queries} SQL statement(s)`, extra, 'round trips'));
  }
  await Promise.all(clients.map((client) => client.close()));
  return rows;
}
