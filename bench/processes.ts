import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from '../electron/testing/runCli.ts';
import { ensure } from './measure.ts';

export type Launch = { command: string; args: string[]; env?: Record<string, string> };

export type Started = { child: ChildProcess; nextLine(): Promise<string>; [Symbol.asyncDispose](): Promise<void> };

export function toolroom(...args: string[]): Launch {
  return { command: process.execPath, args: [CLI, ...args] };
}

export function start({ command, args, env }: Launch): Started {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    child,
    async nextLine() {
      const { value, done } = await lines.next();
      ensure(!done, `${command} ${args.join(' ')} ended early`);
      return value;
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}

export async function untilListening(port: number): Promise<void> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(5)) {
    const socket = connect(port, '127.0.0.1');
    const isOpen = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    socket.destroy();
    if (isOpen) return;
  }
  throw new Error(`Nothing listens on port ${port}.`);
}

export type McpProcess = Started & {
  request(method: string, params: object): Promise<unknown>;
  callTool(name: string, input: object): Promise<string>;
};

/** A bare MCP client, the same for every server, so that no SDK's own work is counted as the server's. */
export async function startMcp(launch: Launch): Promise<McpProcess> {
  const started = start(launch);
  let lastId = 0;
  const send = (message: object): void =>
    void started.child.stdin?.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const request = async (method: string, params: object): Promise<unknown> => {
    send({ id: ++lastId, method, params });
    for (;;) {
      const reply = JSON.parse(await started.nextLine());
      ensure(!reply.error, reply.error?.message);
      if (reply.id === lastId) return reply.result;
    }
  };
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  send({ method: 'notifications/initialized' });
  const callTool = async (name: string, input: object): Promise<string> =>
    ((await request('tools/call', { name, arguments: input })) as { content: { text: string }[] }).content[0]?.text ??
    '';
  return { ...started, request, callTool };
}

/** `toolroom mcp`, connected and past the rules. */
export async function startAgent(launch: Launch): Promise<McpProcess> {
  const agent = await startMcp(launch);
  await agent.callTool('session_connect', { topic: 'bench' });
  const code = /code\n(\w+),/.exec(await agent.callTool('tool_list', {}))?.[1];
  ensure(
    (await agent.callTool('session_rules_accept', { tool: 'tool_list', code })).startsWith('accepted'),
    'the rules were not accepted',
  );
  return agent;
}
