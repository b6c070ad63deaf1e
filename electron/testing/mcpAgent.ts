import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from './runCli.ts';

/** The SDK's own client. A modern one speaks the revision that has no handshake. */
export async function agentOn<Way extends Transport>(transport: Way, { isModern = false } = {}) {
  const negotiation = isModern ? { versionNegotiation: { mode: { pin: '2026-07-28' } } } : {};
  const client = new Client({ name: 'Sample Agent', version: '1.0.0' }, negotiation);
  await client.connect(transport);
  const call = async (name: string, input: Record<string, unknown> = {}, signal?: AbortSignal) => {
    const result = await client.callTool({ name, arguments: input }, { signal });
    const [{ text }] = result.content as [{ text: string }];
    return {
      text,
      isError: result.isError === true,
      get json() {
        return JSON.parse(text);
      },
    };
  };
  return {
    client,
    transport,
    call,
    /** Connects and accepts the rules, and gives the answer of `session_connect`. */
    async begin(topic = 'test') {
      const session = await call('session_connect', { topic });
      const code = /code\n(\w+),/.exec((await call('tool_list')).text)?.[1];
      const accepted = await call('session_rules_accept', { tool: 'tool_list', code });
      if (session.isError || accepted.isError) throw new Error(session.text);
      return session.json;
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** The built `toolroom mcp`. `args` say which store, and as whom. */
export function startAgent(args: string[], env: Record<string, string> = {}) {
  return agentOn(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp', ...args],
      env: { ...(process.env as Record<string, string>), ...env },
    }),
  );
}

/** An agent at a server's `/mcp`. */
export function connectAgent(url: string, key: string, options?: { isModern?: boolean }) {
  const requestInit = { headers: { Authorization: `Bearer ${key}` } };
  return agentOn(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }), options);
}
