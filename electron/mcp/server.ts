import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  INVALID_REQUEST,
  Server,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import { inMegabytes, limits } from '../../shared/util/limits.ts';
import { didYouMean } from '../../shared/util/nearest.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { interruption } from '../base/interruption.ts';
import { logError } from '../base/log.ts';
import { version } from '../base/paths.ts';
import { readArguments } from '../client/readArguments.ts';
import { toRefusal } from '../core/store/toRefusal.ts';
import { boundedLines } from './boundedLines.ts';
import { Conversation, type McpSetup } from './conversation.ts';
import { storeTools } from './storeTools.ts';

const TOPIC_ERROR = 'topic is required - one word for this conversation, such as prices-sept.';

const sessionConnect = {
  name: 'session_connect',
  description: 'Connects to the store. Call it first.',
  input: z.strictObject({
    topic: z
      .string({ error: TOPIC_ERROR })
      .refine((topic) => /^[\p{L}\p{N}_-]{1,64}$/u.test(topic), {
        error: ({ input }) =>
          input
            ? `topic [${String(input).slice(0, 100)}] is not one word - use letters, digits, - and _.`
            : TOPIC_ERROR,
      })
      .describe('One word for this conversation'),
  }),
  isReadOnly: true,
};

const rulesAccept = {
  name: 'session_rules_accept',
  description: 'Accepts the rules that a RULES_REQUIRED refusal showed.',
  input: z.strictObject({ tool: z.string().max(100), code: z.string().max(100) }),
  isReadOnly: true,
};

const allTools = [sessionConnect, rulesAccept, ...storeTools];

function listed({ name, description, input, isReadOnly }: (typeof allTools)[number]): Tool {
  const { $schema, ...schema } = z.toJSONSchema(input, { io: 'input' });
  // Limits are enforced with a message, and would only lengthen every conversation.
  const inputSchema = JSON.parse(
    JSON.stringify(schema, (key, value) => (/^(m(in|ax)Length|pattern)$/.test(key) ? undefined : value)),
  );
  return { name, description, inputSchema, ...(isReadOnly && { annotations: { readOnlyHint: true } }) };
}

function result(texts: readonly string[], isError = false): CallToolResult {
  return { content: texts.map((text) => ({ type: 'text', text })), ...(isError && { isError }) };
}

async function callTool(
  conversation: Conversation,
  name: string,
  given: unknown,
  application: string,
  signal: AbortSignal,
): Promise<CallToolResult> {
  if (name === sessionConnect.name)
    return result(await conversation.connect(readArguments(sessionConnect.input, given).topic, application));
  if (name === rulesAccept.name) {
    const { tool, code } = readArguments(rulesAccept.input, given);
    return result([conversation.acceptRules(tool, code)]);
  }
  const tool = storeTools.find((known) => known.name === name);
  if (!tool)
    throw new Refusal(
      'not_found',
      `Unknown tool: ${name.slice(0, 100)} - ${didYouMean(
        name,
        allTools.map((known) => known.name),
      )}a store's own tools are run through tool_run.`,
    );
  const desk = conversation.deskFor(name);
  const { text, isError } = await tool.run(desk, readArguments(tool.input, given), signal);
  return result([text], isError);
}

/** Newer clients name themselves in each request, and older ones once, in the handshake. */
function applicationOf(server: Server, { mcpReq }: ServerContext): string {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const info = (envelope[CLIENT_INFO_META_KEY] as { name?: string } | undefined) ?? server.getClientVersion();
  return info?.name || 'agent';
}

function createServer(conversation: Conversation): Server {
  const instructions = "A shop's own tools. Call session_connect, then tool_list.";
  const server = new Server({ name: 'toolroom', version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler('tools/list', () => ({ tools: allTools.map(listed) }));
  server.setRequestHandler('tools/call', ({ params }, context) =>
    callTool(conversation, params.name, params.arguments, applicationOf(server, context), context.mcpReq.signal).catch(
      (error: unknown) => result([toRefusal(error).message], true),
    ),
  );
  return server;
}

/** Serves MCP on stdin and stdout until the client leaves. */
export async function serveMcp(setup: McpSetup, onLeaving: () => void): Promise<void> {
  const conversation = new Conversation(setup);
  const lines = boundedLines(limits.mcpMessageBytes, (id) => {
    const message = `The message is larger than ${inMegabytes(limits.mcpMessageBytes)}, and nothing ran. Send the data in several calls.`;
    console.error(message);
    void transport.send({ jsonrpc: '2.0', id, error: { code: INVALID_REQUEST, message } }).catch(logError);
  });
  const transport = new StdioServerTransport(process.stdin.pipe(lines), process.stdout, {
    maxBufferSize: limits.mcpMessageBytes,
  });
  const handle = serveStdio(() => createServer(conversation), { transport, onerror: logError });
  await new Promise((leave) => {
    const closeServer = transport.onclose;
    transport.onclose = () => leave(closeServer?.());
    interruption().addEventListener('abort', leave);
  });
  onLeaving();
  await handle.close();
  await conversation.close();
  process.stdin.destroy();
}
