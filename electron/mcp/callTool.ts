import { z } from 'zod';
import { holds } from '../../shared/access/rights.ts';
import type { Session } from '../../shared/api/session.ts';
import { isRecord } from '../../shared/registry/fields.ts';
import type { SendOptions } from '../../shared/transport/send.ts';
import { didYouMean } from '../../shared/util/nearest.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import type { AgentReply, Disk } from '../client/agentCall.ts';
import { type Client, withOptions } from '../client/client.ts';
import type { KeptRows } from '../client/keptRows.ts';
import { readArguments } from '../client/readArguments.ts';
import { requireDisk } from '../client/sources.ts';
import { families } from './families.ts';
import { Gates, type KeptCode } from './gates.ts';
import { type Described, namesFile, sessionArgument, usableTools } from './listing.ts';
import { describeMatches } from './matches.ts';
import { success } from './mcpTool.ts';
import { shortenReply } from './shortenReply.ts';
import { listArguments, listTool } from './storeTools.ts';

/** A store as one agent's key or login reaches it. The transport supplies it. */
export type AgentLink = {
  client: Client;
  /** As it was when the link was made. */
  session: Session;
  rows: KeptRows;
  keptCode: KeptCode;
  /** A conversation's folder on the agent's computer. Absent over HTTP. */
  diskOf?(folderName: string): Disk & { folder: string };
};

const TOPIC_ERROR = 'topic is required - one word for this conversation, such as prices-sept.';

const sessionConnect = {
  name: 'session_connect',
  description: 'Names the store and the user. Not needed before tool_list with find.',
  input: z.strictObject({
    topic: z
      .string({ error: TOPIC_ERROR })
      .regex(/^[\p{L}\p{N}_-]{1,64}$/u, {
        error: ({ input }) => `topic [${String(input).slice(0, 100)}] is not one word - use letters, digits, - and _.`,
      })
      .describe('One word'),
  }),
  effect: 'reads',
} satisfies Described;

const rulesAccept = {
  name: 'session_rules_accept',
  description: 'Accepts the rules that RULES_REQUIRED showed.',
  input: z.strictObject({ tool: z.string().max(100), code: z.coerce.string().max(100) }),
  effect: 'reads',
} satisfies Described;

export const sessionTools: readonly Described[] = [sessionConnect, rulesAccept];

const known = new Map(
  families.flatMap((family) =>
    family.tools.map((tool) => [tool.name, { family, tool, input: tool.input.extend(sessionArgument) }] as const),
  ),
);

async function connect({ client, diskOf }: AgentLink, gates: Gates, topic: string): Promise<AgentReply> {
  const session = await client.call('session.get', {});
  const { actor, group, store, toolCount, isDirect, build } = session;
  const { code, rules, briefing } = await gates.connect(topic);
  client.warmUp();
  const disk = diskOf?.(code.folderName);
  disk?.tables.prepare();
  const answer = {
    store: { name: store.name, url: isDirect ? null : client.place, folder: disk?.baseFolder ?? null, pinned: true },
    user: { id: actor.id, login: actor.login, name: actor.name },
    group,
    demo: store.isDemo,
    folder: disk?.folder ?? null,
    build,
    memory: briefing && { notes: briefing.notes, critical: briefing.critical.length },
    tools: toolCount,
    granted: usableTools(session, disk !== undefined).map(({ name }) => name),
    session: String(code),
  };
  const files = disk ? ' Relative paths start at store.folder; keep your own files in folder.' : '';
  return success(answer, `Call tool_list next, and send session in every call.${files}\n\n${rules}`);
}

async function find(
  { client, session }: AgentLink,
  gates: Gates,
  words: string,
  sent: string | undefined,
): Promise<AgentReply> {
  client.warmUp();
  const [matches, briefing] = await Promise.all([client.call('search.commands', { words }), gates.brief(sent)]);
  const may = { select: holds(session.actor, 'selectSql'), propose: holds(session.actor, 'saveModules') };
  return success(describeMatches(matches, briefing, may));
}

function unknownTool(name: string): Refusal {
  const names = [...sessionTools.map((tool) => tool.name), ...known.keys()];
  return new Refusal(
    'not_found',
    `Unknown tool: ${name.slice(0, 100)} - ${didYouMean(name, names)}a store's own tools are run through tool_run.`,
  );
}

export async function callTool(
  link: AgentLink,
  name: string,
  given: unknown,
  options: SendOptions,
): Promise<AgentReply> {
  const askedAt = Date.now();
  const gates = new Gates(link.client, link.session, link.keptCode);
  // An agent that has been told to send it in every call sends it to these too.
  const { session: _sent, ...plain } = isRecord(given) ? given : {};
  if (name === sessionConnect.name) return connect(link, gates, readArguments(sessionConnect.input, plain).topic);
  if (name === rulesAccept.name) {
    const { tool, code } = readArguments(rulesAccept.input, plain);
    return success(await gates.acceptRules(tool, code));
  }
  const entry = known.get(name);
  if (!entry || (entry.tool.needsDisk && !link.diskOf)) throw unknownTool(name);
  const { family, tool } = entry;
  const { session: sent, ...input } = readArguments(entry.input, given, tool) as { session?: string };
  const wish = tool === listTool ? listArguments.parse(input) : {};
  if (wish.find !== undefined) return find(link, gates, `${wish.unit ?? ''} ${wish.find}`.slice(0, 500), sent);

  const current = await gates.currentCode(sent);
  const admitted = await gates.pass(family, tool, current);
  const { conversation, folderName } = current.code;
  const disk = link.diskOf?.(folderName);
  if (Object.keys(input).some(namesFile)) requireDisk(disk);
  const client = withOptions(admitted, { ...options, conversation });
  const context = { client, disk, rows: link.rows, askedAt };
  const reply = await tool.run(context, input);
  if (reply.loadedNotes) await gates.noteLoaded(current, reply.loadedNotes);
  return shortenReply(context, reply);
}
