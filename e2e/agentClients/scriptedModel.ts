import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { RealClient, Setting, Step } from './realClients.ts';

/** Starts a real client, and plays its model. `call` gives what the client shows the model of a tool's answer. */
export async function startChat(client: RealClient, setting: Omit<Setting, 'modelUrl'>) {
  const model = createServer();
  const requests = on(model, 'request');
  await once(model.listen(0, '127.0.0.1'), 'listening');
  const { args, env } = await client.prepare({ ...setting, modelUrl: `http://127.0.0.1:${model.address().port}` });
  const child = spawn(join(process.env.TOOLROOM_TEST_CLIENTS, client.program), args, {
    cwd: setting.home,
    env: { HOME: setting.home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  let printed = '';
  child.stderr.on('data', (chunk) => {
    printed += chunk;
  });
  const exited = once(child, 'exit');
  const end = () => {
    // Its own group, which holds the `toolroom mcp` that it started.
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    model.close().closeAllConnections();
  };

  async function nextTurn() {
    for (;;) {
      const { value } = await Promise.race([requests.next(), exited]);
      if (!value) throw new Error(`${client.program} ended early:\n${printed}`);
      const [asked, response] = value;
      if (asked.method === 'POST') return { request: JSON.parse(await text(asked)), response };
      response.writeHead(404).end();
    }
  }

  let turn = await nextTurn().catch((error) => {
    end();
    throw error;
  });
  let calls = 0;
  const take = (step: Step) => {
    const events = client.eventsOf(step, turn.request).map((event) => `data: ${JSON.stringify(event)}\n\n`);
    turn.response.writeHead(200, { 'Content-Type': 'text/event-stream' }).end(events.join(''));
  };
  return {
    /** All that the model is told at the start. */
    opening: JSON.stringify(turn.request),
    async call(tool: string, input: object): Promise<string> {
      take({ id: `call_${++calls}`, tool, input });
      turn = await nextTurn();
      return client.lastAnswerIn(turn.request);
    },
    /** Gives the client's exit code. */
    async finish(): Promise<number> {
      take(undefined);
      return (await exited)[0];
    },
    [Symbol.dispose]: end,
  };
}
