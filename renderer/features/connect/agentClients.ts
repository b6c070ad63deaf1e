import { stringify as toToml } from 'smol-toml';
import type { Launcher } from '../../../shared/api/host.ts';

type AgentClient = { name: string; file: string; write(server: string, launch: Launcher): string };

/** With each list on one line, so that the arguments read as a command. */
function toJson(value: object): string {
  return JSON.stringify(value, null, 2).replace(/\[\n[\s\S]*?\n *\]/g, (list) =>
    list.replace(/,\n */g, ', ').replace(/\n */g, ''),
  );
}

function unlessEmpty(env: Launcher['env']): Launcher['env'] | undefined {
  return Object.keys(env).length > 0 ? env : undefined;
}

function commonEntry({ command, args, env }: Launcher): object {
  return { command, args, env: unlessEmpty(env) };
}

function commonJson(server: string, launch: Launcher): string {
  return toJson({ mcpServers: { [server]: commonEntry(launch) } });
}

function openCodeEntry({ command, args, env }: Launcher): object {
  return { type: 'local', command: [command, ...args], environment: unlessEmpty(env) };
}

/** Each client's own file for the user, rather than a project's, which would carry a key into version control. */
export const agentClients = {
  claudeCode: { name: 'Claude Code', file: '~/.claude.json', write: commonJson },
  claudeDesktop: { name: 'Claude Desktop', file: 'claude_desktop_config.json', write: commonJson },
  codex: {
    name: 'Codex',
    file: '~/.codex/config.toml',
    write: (server, launch) => toToml({ mcp_servers: { [server]: commonEntry(launch) } }).trim(),
  },
  cursor: { name: 'Cursor', file: '~/.cursor/mcp.json', write: commonJson },
  openCode: {
    name: 'OpenCode 1',
    file: '~/.config/opencode/opencode.json',
    write: (server, launch) => toJson({ mcp: { [server]: openCodeEntry(launch) } }),
  },
  openCode2: {
    name: 'OpenCode 2',
    file: '~/.config/opencode/opencode.json',
    write: (server, launch) => toJson({ mcp: { servers: { [server]: openCodeEntry(launch) } } }),
  },
} satisfies Record<string, AgentClient>;

export type AgentClientId = keyof typeof agentClients;

/** Clients build their tools' names from it, so it keeps to the letters that all of them take. */
export function serverNameFor(database: string): string {
  return ['toolroom', ...(database.match(/[A-Za-z0-9]+/g) ?? [])].join('-').slice(0, 32);
}
