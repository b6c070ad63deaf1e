import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { type AgentReport, countTools, type Remote } from '../../../shared/api/agentLaunch.ts';
import type { Launcher } from '../../../shared/api/host.ts';
import { messageOf, Refusal, type Wording } from '../../../shared/util/refusal.ts';
import { version } from '../../base/paths.ts';

const KEPT_STDERR = 2000;

async function ask(client: Client, name: string, input: Record<string, unknown>): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const text = content[0]?.type === 'text' ? content[0].text : '';
  if (isError) throw new Refusal('failed', text);
  return text;
}

async function takeFirstSteps(transport: Transport, describe: (error: unknown) => Wording): Promise<AgentReport> {
  const client = new Client({ name: 'toolroom-check', version });
  try {
    await client.connect(transport);
    const { user } = JSON.parse(await ask(client, 'session_connect', { topic: 'connection-check' }));
    // A search delivers the rules and the critical notes, and its code opens the list.
    const { session } = JSON.parse(await ask(client, 'tool_list', { find: 'connection' }));
    return { login: user.login, tools: countTools(await ask(client, 'tool_list', { session })) };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('failed', describe(error));
  } finally {
    await client.close();
  }
}

function noAnswer(who: string, cause: string): Wording {
  return {
    en: `${who} did not answer: ${cause}`,
    ru: `${who} не отвечает: ${cause}`,
    uk: `${who} не відповідає: ${cause}`,
  };
}

/** Starts the MCP server with only the environment that a client gives it. */
export function checkAgent(launch: Launcher): Promise<AgentReport> {
  const transport = new StdioClientTransport({ ...launch, stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (text) => {
    stderr = `${stderr}${text}`.slice(-KEPT_STDERR);
  });
  return takeFirstSteps(transport, (error) => noAnswer('toolroom mcp', stderr.trim() || messageOf(error)));
}

export function checkRemoteAgent({ url, headers }: Remote): Promise<AgentReport> {
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
  return takeFirstSteps(transport, (error) => noAnswer(url, messageOf(error)));
}
