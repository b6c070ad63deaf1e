import {
  createMcpHandler,
  INVALID_REQUEST,
  isJSONRPCNotification,
  isJSONRPCRequest,
  PARSE_ERROR,
} from '@modelcontextprotocol/server';
import { limits } from '../../shared/util/limits.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { sha256 } from '../base/sha256.ts';
import type { Client } from '../client/client.ts';
import { callsOver } from '../client/client.ts';
import type { App } from '../core/api/app.ts';
import { requireAccessTo } from '../core/api/dispatch.ts';
import { toRefusal } from '../core/database/toRefusal.ts';
import { identifyAgent } from '../core/keys/identify.ts';
import { noteCancel, wasCancelled } from '../core/keys/requests.ts';
import { callerOf } from '../core/store/context.ts';
import type { Store } from '../core/store/store.ts';
import { readBody, requireSize, type Visit } from '../http/readRequest.ts';
import { statusOf } from '../http/replyStream.ts';
import { createServer, type McpDoor } from '../mcp/server.ts';
import { tidyMessage } from '../mcp/tidyMessage.ts';
import { codeOfKey, rowsOfKey } from './agentState.ts';
import { RESOURCE_METADATA_PATH } from './oauth/metadata.ts';
import type { Traffic } from './traffic.ts';

const CANCEL_POLL_MS = 1000;
const STREAM = 'text/event-stream';

/** `address` is the agent's own, and `origin` the server's as the agent knows it. `ended` settles with the response. */
export type McpVisit = Visit & { origin: string; ended: Promise<unknown> };

type KeyDoor = McpDoor & { userId: number; keyId: number; cancel(): void };

function rpcError(status: number, code: number, message: string, headers?: Record<string, string>): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status, headers });
}

/** A 401 tells a client where OAuth begins. */
function refusalResponse(refusal: Refusal, { origin, token }: McpVisit): Response {
  const challenge = `Bearer ${token ? 'error="invalid_token", ' : ''}resource_metadata="${origin}${RESOURCE_METADATA_PATH}", scope="agent"`;
  const headers = refusal.code === 'signed_out' ? { 'WWW-Authenticate': challenge } : undefined;
  return rpcError(statusOf(refusal), INVALID_REQUEST, refusal.message, headers);
}

/** Three bytes of JSON can stand for an object of sixty. Brackets in texts count too, which only errs on the safe side. */
function requireFewValues(body: Buffer): void {
  let count = 0;
  for (const bracket of '{[')
    for (
      let at = body.indexOf(bracket);
      at >= 0 && count <= limits.mcpRequestObjects;
      at = body.indexOf(bracket, at + 1)
    )
      count++;
  if (count > limits.mcpRequestObjects)
    throw new Refusal('too_large', `The request holds over ${limits.mcpRequestObjects} objects. Send it in parts.`);
}

function parseJson(body: Buffer): unknown {
  try {
    return tidyMessage(JSON.parse(body.toString()));
  } catch {
    return undefined;
  }
}

async function admit(app: App, traffic: Traffic, visit: McpVisit): Promise<KeyDoor> {
  const { store } = app;
  const { token, address, origin } = visit;
  const identify = () => identifyAgent(store, token, address);
  const { keyId, keyName, ...identity } = await identify();
  const identifiedAt = Date.now();
  const facts = { ...identity, keyId, door: 'mcp', address, isDirect: false } as const;
  await requireAccessTo(app, callerOf({ ...facts, client: keyName }), 'session.get');
  const cancelled = new AbortController();
  // Older clients name themselves only in the handshake, which another server may have taken.
  const clientNamed = (name = keyName): Client => ({
    call: callsOver((method, input, { conversation, signal, onProgress } = {}) => {
      const caller = callerOf({ ...facts, client: name, conversation });
      const options = { signal: signal && AbortSignal.any([signal, cancelled.signal]), onProgress };
      return traffic.send(caller, method, input, options, { identifiedAt, identify });
    }),
    place: `${origin}/`,
    workFolder: store.workFolder,
    warmUp: () => app.php.warmUp(),
    async close() {},
  });
  return {
    userId: identity.userId,
    keyId,
    cancel: () => cancelled.abort(),
    hasDisk: false,
    session: (application) => clientNamed(application).call('session.get', {}),
    async link(application) {
      const client = clientNamed(application);
      const session = await client.call('session.get', {});
      return { client, session, rows: rowsOfKey(store, keyId), keptCode: codeOfKey(store, keyId) };
    },
  };
}

/** Newer clients cancel by hanging up. Older ones say so in a request of its own, which any server may get. */
async function followCancels(
  store: Store,
  { userId, keyId, cancel }: KeyDoor,
  message: unknown,
  ended: Promise<unknown>,
): Promise<void> {
  const nameOf = (id: unknown): string => sha256(`${keyId} ${id}`).slice(0, 36);
  if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled')
    await noteCancel(store, userId, nameOf(message.params?.requestId));
  if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return;
  // Each of a client's conversations counts its requests from one, so an earlier note is about another call.
  const since = Date.now();
  const polling = setInterval(async () => {
    if (await wasCancelled(store, userId, nameOf(message.id), since)) cancel();
  }, CANCEL_POLL_MS);
  void ended.then(() => clearInterval(polling));
}

/** The SDK serves only a client that takes both a stream and JSON. One that names no stream gets the stream's answers. */
async function exchange(
  door: McpDoor,
  { url, headers: sent, signal }: Request,
  parsedBody: unknown,
): Promise<Response> {
  const headers = new Headers(sent);
  headers.set('Accept', `application/json, ${STREAM}`);
  // A stream from the start, so that its keep-alives reach a proxy during a long call.
  const handler = createMcpHandler(() => createServer(door), { responseMode: 'sse' });
  const response = await handler.fetch(new Request(url, { method: 'POST', headers, signal }), { parsedBody });
  if (sent.get('Accept')?.includes(STREAM) || !response.headers.get('Content-Type')?.includes(STREAM)) return response;
  const events = (await response.text()).split('\n').filter((line) => line.startsWith('data: {'));
  const answers = events.map((line) => JSON.parse(line.slice('data: '.length))).filter(({ method }) => !method);
  return Response.json(Array.isArray(parsedBody) ? answers : (answers[0] ?? null));
}

/** MCP over Streamable HTTP. Each request stands alone, so any server of the store may take it. */
export async function answerMcp(app: App, traffic: Traffic, request: Request, visit: McpVisit): Promise<Response> {
  try {
    const door = await admit(app, traffic, visit);
    if (request.method !== 'POST') return rpcError(405, INVALID_REQUEST, 'Send MCP by POST.', { Allow: 'POST' });
    requireSize(request, limits.mcpRequestBytes);
    const bytes = Math.min(visit.bytes, limits.mcpRequestBytes);
    const freeRoom = await traffic.roomFor(door.userId, bytes, visit.signal);
    void visit.ended.then(freeRoom);
    const body = await readBody(request, limits.mcpRequestBytes, freeRoom);
    requireFewValues(body);
    const parsedBody = parseJson(body);
    if (parsedBody === undefined) return rpcError(400, PARSE_ERROR, 'The request is not whole JSON.');
    await followCancels(app.store, door, parsedBody, visit.ended);
    return await exchange(door, request, parsedBody);
  } catch (error) {
    return refusalResponse(toRefusal(error), visit);
  }
}
