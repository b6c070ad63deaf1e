import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from './runCli.ts';

/** The built `toolroom mcp` under the SDK's own client. `args` say which store, and as whom. */
export async function startAgent(args: string[], env: Record<string, string> = {}) {
  const client = new Client({ name: 'Sample Agent', version: '1.0.0' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', ...args],
    env: { ...(process.env as Record<string, string>), ...env },
  });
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
