import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { type AgentReport, countOffered } from '../../../shared/api/agentLaunch.ts';
import type { Launcher } from '../../../shared/api/host.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { version } from '../../base/paths.ts';

const KEPT_STDERR = 2000;

async function ask(client: Client, name: string, input: Record<string, unknown>): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const text = content[0]?.type === 'text' ? content[0].text : '';
  if (!isError) return text;
  const code = /^RULES_REQUIRED:[\s\S]*? and code\s+(\w+)/.exec(text)?.[1];
  if (!code || name === 'session_rules_accept') throw new Refusal('failed', text);
  await ask(client, 'session_rules_accept', { tool: name, code });
  return ask(client, name, input);
}

/** Starts the MCP server with only the environment that a client gives it, and takes an agent's first steps. */
export async function checkAgent(launch: Launcher): Promise<AgentReport> {
  const transport = new StdioClientTransport({ ...launch, stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (text) => {
    stderr = `${stderr}${text}`.slice(-KEPT_STDERR);
  });
  const client = new Client({ name: 'toolroom-check', version });
  try {
    await client.connect(transport);
    const { user, granted } = JSON.parse(await ask(client, 'session_connect', { topic: 'connection-check' }));
    const offered = countOffered(await ask(client, 'tool_list', {}));
    return { login: user.login, ...offered, mayRun: granted.includes('tool_run') };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('failed', `toolroom mcp did not answer: ${stderr.trim() || messageOf(error)}`);
  } finally {
    await client.close();
  }
}
