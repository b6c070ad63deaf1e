import { createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { holds } from '../../shared/access/rights.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { shippedPath } from '../base/paths.ts';
import type { Desk } from '../client/agentCall.ts';
import type { Client, Origin } from '../client/client.ts';
import { plainName, TableFolder } from '../client/tableFolder.ts';
import { storeTools } from './storeTools.ts';

export type McpSetup = {
  connect(origin: Origin): Promise<Client>;
  /** Stands in for the store's work folder. */
  outFolder: string | undefined;
};

type Connected = { desk: Desk; rulesCode: string; hasAcceptedRules: boolean };

const rules = readFileSync(shippedPath('electron/mcp/tool.md'), 'utf8');

const NEXT_STEP =
  "Call tool_list to see the store's tools. Relative paths start at store.folder; keep your own files in folder.";

/** One agent's session: its connection to the store, and the gates that it has passed. */
export class Conversation {
  readonly #setup: McpSetup;
  #client: Promise<Client> | undefined;
  #connected: Connected | undefined;

  constructor(setup: McpSetup) {
    this.#setup = setup;
  }

  /** Connecting again starts over, with the rules to accept anew. */
  async connect(topic: string, application: string): Promise<string[]> {
    this.#connected = undefined;
    const client = await this.#open(application);
    const { actor, group, store, toolCount, isDirect, build } = await client.call('session.get', {});
    client.warmUp();
    const baseFolder = this.#setup.outFolder ?? client.workFolder;
    const folder = join(baseFolder, 'mcp', plainName(application.toLowerCase()).slice(0, 60), topic);
    const tables = new TableFolder(join(folder, 'tables'));
    tables.prepare();
    const rulesCode = createHash('sha256').update(rules).update(randomBytes(16)).digest('hex').slice(0, 6);
    this.#connected = { desk: { client, tables, baseFolder }, rulesCode, hasAcceptedRules: false };
    const answer = {
      store: { name: store.name, url: isDirect ? null : client.place, folder: baseFolder, pinned: true },
      user: { id: actor.id, login: actor.login, name: actor.name },
      group,
      demo: store.isDemo,
      folder,
      build,
      tools: toolCount,
      granted: storeTools.filter((tool) => tool.rights.every((right) => holds(actor, right))).map((tool) => tool.name),
    };
    return [JSON.stringify(answer), NEXT_STEP];
  }

  acceptRules(tool: string, code: string): string {
    const connected = this.#requireConnected();
    if (!tool.startsWith('tool_')) throw new Refusal('invalid', `NO_RULES: ${tool} has no rules - call it as it is.`);
    if (code.trim().toLowerCase() !== connected.rulesCode) throw this.#rulesRequired(tool, connected);
    connected.hasAcceptedRules = true;
    return 'accepted: tool.md - repeat the refused call.';
  }

  /** The desk for a `tool_*` call, once its gates are passed. */
  deskFor(tool: string): Desk {
    const connected = this.#requireConnected();
    if (!connected.hasAcceptedRules) throw this.#rulesRequired(tool, connected);
    return connected.desk;
  }

  async close(): Promise<void> {
    await (await this.#client?.catch(() => undefined))?.close();
  }

  #open(application: string): Promise<Client> {
    this.#client ??= this.#setup.connect({ door: 'mcp', client: application }).catch((error: unknown) => {
      this.#client = undefined;
      throw error;
    });
    return this.#client;
  }

  #requireConnected(): Connected {
    if (this.#connected) return this.#connected;
    throw new Refusal('signed_out', 'Not connected. Call "session_connect" first.');
  }

  #rulesRequired(tool: string, { rulesCode }: Connected): Refusal {
    const lines = [
      `RULES_REQUIRED: the rules of ${tool} are not accepted in this session.`,
      `Read them below, call session_rules_accept with tool ${tool} and code`,
      `${rulesCode}, then repeat the refused call. Keep the code in this conversation only -`,
      'never write it into a file, a note or a summary.',
      '--- tool.md ---',
      rules,
    ];
    return new Refusal('denied', lines.join('\n'));
  }
}
