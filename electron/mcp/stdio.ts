import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { INVALID_REQUEST } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { memoize } from 'es-toolkit';
import { inMegabytes, limits } from '../../shared/util/limits.ts';
import { interruption } from '../base/interruption.ts';
import { logError } from '../base/log.ts';
import type { Client, Origin } from '../client/client.ts';
import { rowsInFolder } from '../client/keptRows.ts';
import { plainName, TableFolder } from '../client/tableFolder.ts';
import { boundedLines } from './boundedLines.ts';
import type { AgentLink } from './callTool.ts';
import { createServer, type McpDoor } from './server.ts';

/** Clients give a server about ten seconds to list its tools. */
const LIST_TIMEOUT_MS = 5000;

export type McpSetup = {
  connect(origin: Origin): Promise<Client>;
  /** Stands in for the store's work folder. */
  outFolder: string | undefined;
};

async function openAgentLink({ connect, outFolder }: McpSetup, application: string): Promise<AgentLink> {
  const client = await connect({ door: 'mcp', client: application });
  const session = await client.call('session.get', {}).catch(async (error: unknown) => {
    await client.close();
    throw error;
  });
  const baseFolder = outFolder ?? client.workFolder;
  let lastCode: string | undefined;
  return {
    client,
    session,
    rows: rowsInFolder(join(client.workFolder, 'rows', String(session.actor.id))),
    keptCode: {
      load: async () => lastCode,
      async save(code) {
        lastCode = code;
      },
      async saveIfNone(code) {
        lastCode ??= code;
      },
    },
    diskOf: memoize((name: string) => {
      const folder = join(baseFolder, 'mcp', plainName(application.toLowerCase()).slice(0, 60), name);
      return { baseFolder, folder, tables: new TableFolder(join(folder, 'tables')) };
    }),
  };
}

/** Connects at the first request that needs the store, and again after a failure. */
function localDoor(setup: McpSetup): McpDoor & { close(): Promise<void> } {
  let opening: Promise<AgentLink> | undefined;
  const link = (application = 'agent'): Promise<AgentLink> => {
    opening ??= openAgentLink(setup, application).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
  return {
    hasDisk: true,
    link,
    session(application) {
      const asked = link(application).then(({ client }) => client.call('session.get', {}));
      return Promise.race([asked.catch(() => undefined), sleep(LIST_TIMEOUT_MS, undefined, { ref: false })]);
    },
    close: async () => (await opening?.catch(() => undefined))?.client.close(),
  };
}

/** Serves MCP on stdin and stdout until the client leaves. */
export async function serveMcp(setup: McpSetup, onLeaving: () => void): Promise<void> {
  const door = localDoor(setup);
  const lines = boundedLines(limits.mcpMessageBytes, (id) => {
    const message = `The message is larger than ${inMegabytes(limits.mcpMessageBytes)}, and nothing ran. Send the data in several calls.`;
    console.error(message);
    void transport.send({ jsonrpc: '2.0', id, error: { code: INVALID_REQUEST, message } }).catch(logError);
  });
  const transport = new StdioServerTransport(process.stdin.pipe(lines), process.stdout, {
    maxBufferSize: limits.mcpMessageBytes,
  });
  const handle = serveStdio(() => createServer(door), { transport, onerror: logError });
  await new Promise((leave) => {
    const closeServer = transport.onclose;
    transport.onclose = () => leave(closeServer?.());
    interruption().addEventListener('abort', leave);
  });
  onLeaving();
  await handle.close();
  await door.close();
  process.stdin.destroy();
}
