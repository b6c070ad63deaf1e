import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import type { Door } from '../../shared/api/index.ts';
import { REQUEST_TYPE, unpack } from '../../shared/transport/frames.ts';
import { inMegabytes, limits, MIB } from '../../shared/util/limits.ts';
import { Refusal, untranslated } from '../../shared/util/refusal.ts';
import { countValues } from './countValues.ts';
import { say } from './wordings.ts';

const DOORS: readonly Door[] = ['window', 'cli', 'mcp'];
const MAX_NAME = 100;
const MAX_REQUEST_ID = 64;

export const MAX_REQUEST_BYTES = limits.paramsBytes + limits.attachmentBytes + limits.detailBytes;

/** A smaller body is bounded by the queues alone. */
export const LARGE_BODY_BYTES = 64 * 1024;

export type Visit = {
  /** The bearer token, if one came. */
  token: string | null;
  door: Door;
  client: string;
  conversation: string;
  method: string;
  /** The most that the body can hold. */
  bytes: number;
  /** Aborts when the caller leaves. */
  signal: AbortSignal;
  /** The caller's own name for this request, or empty. */
  requestId: string;
  /** The socket's other end, which is the proxy where there is one. */
  address: string;
  headers: Headers;
};

function decodeHeader(value: string | null | undefined): string {
  try {
    return decodeURIComponent(value ?? '');
  } catch {
    throw new Refusal('invalid', untranslated('A header of the request is not percent-encoded text.'));
  }
}

export function socketAddress(context: Context): string {
  return getConnInfo(context).remote.address ?? '';
}

export function readVisit(context: Context, method = ''): Visit {
  const { headers, signal } = context.req.raw;
  return {
    token: decodeHeader(/^Bearer (.+)$/i.exec(headers.get('Authorization') ?? '')?.[1]) || null,
    door: DOORS.find((door) => door === headers.get('Toolroom-Door')) ?? 'mcp',
    client: decodeHeader(headers.get('Toolroom-Client')).slice(0, MAX_NAME),
    requestId: headers.get('Toolroom-Request')?.slice(0, MAX_REQUEST_ID) ?? '',
    conversation: decodeHeader(headers.get('Toolroom-Conversation')).slice(0, MAX_NAME),
    method,
    bytes: Number(headers.get('Content-Length') ?? MAX_REQUEST_BYTES),
    signal,
    address: socketAddress(context),
    headers,
  };
}

function tooLarge(maxBytes: number): Refusal {
  return new Refusal('too_large', say.tooLarge(describeSize(maxBytes)));
}

export function requireSize({ headers }: Request, maxBytes: number): void {
  if (Number(headers.get('Content-Length')) > maxBytes) throw tooLarge(maxBytes);
}

/** `onSmall` frees the room that a body of unknown length was given. */
export async function readBody(request: Request, maxBytes: number, onSmall?: () => void): Promise<Buffer> {
  requireSize(request, maxBytes);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  if (size <= LARGE_BODY_BYTES) onSmall?.();
  return Buffer.concat(chunks);
}

export async function readInput(request: Request, maxBytes: number, onSmall?: () => void): Promise<unknown> {
  if (request.headers.get('Content-Type') !== REQUEST_TYPE) {
    throw new Refusal('invalid', untranslated(`Send the request as ${REQUEST_TYPE}.`));
  }
  const body = await readBody(request, maxBytes, onSmall);
  try {
    if (countValues(body, limits.requestValues) < limits.requestValues) return unpack(body);
  } catch {
    throw new Refusal('invalid', untranslated('The request is not whole MessagePack.'));
  }
  throw new Refusal('too_large', say.tooManyValues(limits.requestValues));
}

function describeSize(bytes: number): string {
  return bytes < MIB ? `${bytes} bytes` : inMegabytes(bytes);
}
