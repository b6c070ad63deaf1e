import type { Door } from '../../shared/api/index.ts';
import { REQUEST_TYPE, unpack } from '../../shared/transport/frames.ts';
import { inMegabytes } from '../../shared/util/limits.ts';
import { Refusal } from '../../shared/util/refusal.ts';

const DOORS: readonly Door[] = ['window', 'cli', 'mcp'];
const MAX_CLIENT_NAME = 100;
const MAX_REQUEST_ID = 64;

export type Visit = {
  /** The bearer token, if one came. */
  token: string | null;
  door: Door;
  client: string;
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
    throw new Refusal('invalid', 'A header of the request is not percent-encoded text.');
  }
}

export function readVisit({ headers }: Request, address: string): Visit {
  return {
    token: decodeHeader(/^Bearer (.+)$/i.exec(headers.get('Authorization') ?? '')?.[1]) || null,
    door: DOORS.find((door) => door === headers.get('Toolroom-Door')) ?? 'cli',
    client: decodeHeader(headers.get('Toolroom-Client')).slice(0, MAX_CLIENT_NAME),
    requestId: headers.get('Toolroom-Request')?.slice(0, MAX_REQUEST_ID) ?? '',
    address,
    headers,
  };
}

export async function readInput(request: Request, maxBytes: number): Promise<unknown> {
  if (request.headers.get('Content-Type') !== REQUEST_TYPE) {
    throw new Refusal('invalid', `Send the request as ${REQUEST_TYPE}.`);
  }
  const tooLarge = (): Refusal =>
    new Refusal('too_large', `The request is larger than ${describeSize(maxBytes)}. Send it in parts.`);
  if (Number(request.headers.get('Content-Length')) > maxBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  try {
    return unpack(Buffer.concat(chunks));
  } catch {
    throw new Refusal('invalid', 'The request is not whole MessagePack.');
  }
}

function describeSize(bytes: number): string {
  return bytes < 1024 * 1024 ? `${bytes} bytes` : inMegabytes(bytes);
}
