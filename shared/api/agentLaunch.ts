import { z } from 'zod';
import type { Launcher } from './host.ts';

/** How an agent gets into the store: through its own `toolroom mcp`, or by `url`. None carries the database's password. */
export const agentRoute = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('direct'), login: z.string() }),
  z.strictObject({ kind: z.literal('server'), url: z.string(), key: z.string() }),
  z.strictObject({ kind: z.literal('url'), url: z.string(), key: z.string() }),
]);

export type AgentRoute = z.infer<typeof agentRoute>;

/** The configuration that is copied and the one that is checked both come from here, so they cannot differ. */
export function agentLaunch(
  { command, args, env }: Launcher,
  folder: string,
  route: Exclude<AgentRoute, { kind: 'url' }>,
): Launcher {
  return route.kind === 'direct'
    ? { command, args: [...args, 'mcp', '--store', folder, '--as', route.login], env }
    : { command, args: [...args, 'mcp', '--server', route.url], env: { ...env, TOOLROOM_KEY: route.key } };
}

/** Without headers, the client signs in through the browser. */
export type Remote = { url: string; headers?: Record<string, string> };

export function agentRemote(server: string, key: string): Remote {
  const url = `${server.replace(/\/$/, '')}/mcp`;
  return key ? { url, headers: { Authorization: `Bearer ${key}` } } : { url };
}

/** What an agent found on connecting. */
export type AgentReport = { login: string; tools: number };

export function countTools(toolList: string): number {
  return JSON.parse(toolList).tools.rows.length;
}
