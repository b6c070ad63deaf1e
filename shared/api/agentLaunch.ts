import { z } from 'zod';
import type { Launcher } from './host.ts';

/** How an agent's `toolroom mcp` gets into the store. Neither way carries the database's password. */
export const agentRoute = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('direct'), login: z.string() }),
  z.strictObject({ kind: z.literal('server'), url: z.string(), key: z.string() }),
]);

export type AgentRoute = z.infer<typeof agentRoute>;

/** The configuration that is copied and the one that is checked both come from here, so they cannot differ. */
export function agentLaunch({ command, args, env }: Launcher, folder: string, route: AgentRoute): Launcher {
  return route.kind === 'direct'
    ? { command, args: [...args, 'mcp', '--store', folder, '--as', route.login], env }
    : { command, args: [...args, 'mcp', '--server', route.url], env: { ...env, TOOLROOM_KEY: route.key } };
}

/** What an agent found on connecting. */
export type AgentReport = { login: string; tools: number; commands: number; mayRun: boolean };

/** Counts the tools and the granted commands in `tool_list`'s text. */
export function countOffered(toolList: string): Pick<AgentReport, 'tools' | 'commands'> {
  const { columns, rows } = JSON.parse(toolList).tools as { columns: string[]; rows: unknown[][] };
  const may = columns.indexOf('may');
  return { tools: rows.length, commands: rows.flatMap((row) => String(row[may]).match(/\w+/g) ?? []).length };
}
