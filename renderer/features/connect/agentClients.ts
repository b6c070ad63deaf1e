import { stringify as toToml } from 'smol-toml';
import type { Remote } from '../../../shared/api/agentLaunch.ts';
import type { Launcher } from '../../../shared/api/host.ts';

type AgentClient = {
  name: string;
  file: string;
  /** The file's content around one server's entry. */
  write(server: string, entry: object): string;
  local(launch: Launcher): object;
  /** Absent where the address is entered in the client's own settings. */
  remote?(remote: Remote): object;
};

// Several clients give up on a call after a minute, which a pool or a raised time limit outlasts.
const CALL_SECONDS = 900;
const START_SECONDS = 60;
const timeout = CALL_SECONDS * 1000;

/** With each list on one line, so that the arguments read as a command. */
function toJson(value: object): string {
  return JSON.stringify(value, null, 2).replace(/\[\n[\s\S]*?\n *\]/g, (list) =>
    list.replace(/,\n */g, ', ').replace(/\n */g, ''),
  );
}

function unlessEmpty(env: Launcher['env']): Launcher['env'] | undefined {
  return Object.keys(env).length > 0 ? env : undefined;
}

function program({ command, args, env }: Launcher): object {
  return { command, args, env: unlessEmpty(env) };
}

function underMcpServers(server: string, entry: object): string {
  return toJson({ mcpServers: { [server]: entry } });
}

const openCode = {
  file: '~/.config/opencode/opencode.json',
  local: ({ command, args, env }: Launcher) => ({
    type: 'local',
    command: [command, ...args],
    environment: unlessEmpty(env),
  }),
  remote: (remote: Remote) => ({ type: 'remote', ...remote, oauth: remote.headers && false }),
};

/**
 * Each client's own file for the user, rather than a project's, which would carry a key into version control. Claude
 * Desktop, Cursor and VS Code have no setting for a server's time-out.
 */
const clients = {
  claudeCode: {
    name: 'Claude Code',
    file: '~/.claude.json',
    write: (server, entry) => underMcpServers(server, { ...entry, timeout }),
    local: program,
    remote: (remote) => ({ type: 'http', ...remote }),
  },
  claudeDesktop: { name: 'Claude Desktop', file: 'claude_desktop_config.json', write: underMcpServers, local: program },
  codex: {
    name: 'Codex',
    file: '~/.codex/config.toml',
    write: (server, entry) =>
      toToml({
        mcp_servers: { [server]: { ...entry, startup_timeout_sec: START_SECONDS, tool_timeout_sec: CALL_SECONDS } },
      }).trim(),
    // Codex begins without any other server that takes over a second to start. Ours starts even if its store is away.
    local: (launch) => ({ ...program(launch), required: true }),
    remote: ({ url, headers }) => ({ url, http_headers: headers }),
  },
  cursor: {
    name: 'Cursor',
    file: '~/.cursor/mcp.json',
    write: underMcpServers,
    local: program,
    remote: (remote) => remote,
  },
  gemini: {
    name: 'Gemini CLI',
    file: '~/.gemini/settings.json',
    write: (server, entry) => underMcpServers(server, { ...entry, timeout }),
    local: program,
    remote: ({ url, headers }) => ({ httpUrl: url, headers }),
  },
  openCode: {
    ...openCode,
    name: 'OpenCode 1',
    write: (server, entry) => toJson({ mcp: { [server]: { ...entry, timeout } } }),
  },
  openCode2: {
    ...openCode,
    name: 'OpenCode 2',
    write: (server, entry) =>
      toJson({
        mcp: { servers: { [server]: { ...entry, timeout: { startup: START_SECONDS * 1000, execution: timeout } } } },
      }),
  },
  vsCode: {
    name: 'VS Code',
    file: 'mcp.json (MCP: Open User Configuration)',
    write: (server, entry) => toJson({ servers: { [server]: entry } }),
    local: (launch) => ({ type: 'stdio', ...program(launch) }),
    remote: (remote) => ({ type: 'http', ...remote }),
  },
} satisfies Record<string, AgentClient>;

/** `hosted` stands for agents that run on the web, and have neither a file nor programs. */
export type AgentClientId = keyof typeof clients | 'hosted';

export const agentClients: Partial<Record<AgentClientId, AgentClient>> = clients;

/** Clients build their tools' names from it, so it keeps to the letters that all of them take. */
export function serverNameFor(database: string): string {
  return ['toolroom', ...(database.match(/[A-Za-z0-9]+/g) ?? [])].join('-').slice(0, 32);
}
