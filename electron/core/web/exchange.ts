import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { type ClientRequest, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import { promisify } from 'node:util';
import { brotliDecompress, type CompressCallback, inflateRaw, unzip } from 'node:zlib';
import { chunk } from 'es-toolkit';
import { messageOf } from '../../../shared/util/refusal.ts';
import { portOf } from '../../../shared/web/hosts.ts';

/** One request, without its redirects. Headers hold a byte in each character. */
export type Hop = { method: string; url: string; headers: [name: string, value: string][]; body?: Uint8Array };

export type Transfer = {
  /** When to give up, by `performance.now()`. */
  deadline?: number;
  connectMs?: number;
  /** The longest silence. */
  idleMs?: number;
  maxBytes: number;
  decompresses?: boolean;
  trustsAnyCertificate?: boolean;
  trustsAnyName?: boolean;
  /** Look a name up as IPv4 or IPv6 only, as for a service that knows its callers by their address. */
  family?: 4 | 6;
  /** PEM text, in the place of the usual authorities. */
  authority?: string;
};

export type Failure = {
  kind: 'url' | 'scheme' | 'name' | 'connect' | 'tls' | 'certificate' | 'time' | 'empty' | 'cut' | 'encoding' | 'size';
  message: string;
};

/** `head` is the status line and the headers. `bytes` is the body's size as it travelled. */
export type Answered = { status: number; head: string[]; body: Uint8Array; bytes: number; address: string };

/** `hasLeft`: the connection stood, so the other end may have got the request. */
export type Exchanged = Answered | { failure: Failure; hasLeft: boolean };

export type Checks = {
  /** Gives those of a name's addresses that may be connected to, or throws. */
  choose(addresses: string[]): string[];
  /** Once the connection stands, and before the first byte of the request leaves. It may throw. */
  beforeSending(): Promise<void>;
  /** A port of loopback that stands in for the host. */
  localPort?: number;
  signal?: AbortSignal;
};

/** These frame the message, which is the transport's business. */
const FRAMING = /^(content-length|transfer-encoding|connection|expect|upgrade)$/i;

class Failed extends Error {
  readonly kind: Failure['kind'];

  constructor(kind: Failure['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

async function addressesOf(name: string, family?: 4 | 6): Promise<string[]> {
  if (isIP(name)) return [name];
  const found = await lookup(name, { all: true, family }).catch(() => {
    throw new Failed('name', `Could not resolve host: ${name}`);
  });
  return found.map(({ address }) => address);
}

/** The socket gets only the addresses that were checked, so a name cannot be pointed elsewhere in between. */
function pinnedTo(addresses: readonly string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, options, done) =>
    setImmediate(() => (options.all ? done(null, all) : done(null, all[0]?.address ?? '', all[0]?.family)));
}

function open(hop: Hop, transfer: Transfer, addresses: readonly string[], localPort?: number): ClientRequest {
  const url = new URL(hop.url);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const isSecure = url.protocol === 'https:' && localPort === undefined;
  // A signature may cover the query as it was written, and `URL` would escape more of it.
  const query = /^[^?#]*(\?[!"$-~]*)(#|$)/.exec(hop.url)?.[1] ?? url.search;
  const request = (isSecure ? secureRequest : plainRequest)({
    method: hop.method,
    host,
    port: localPort ?? portOf(url),
    path: url.pathname + query,
    lookup: pinnedTo(addresses),
    agent: false,
    setHost: false,
    maxHeaderSize: 100_000,
    servername: isIP(host) ? '' : host,
    rejectUnauthorized: !transfer.trustsAnyCertificate,
    ca: transfer.authority,
    ...(transfer.trustsAnyName && { checkServerIdentity: () => undefined }),
  });
  // Each step below listens for itself. This one is for an error between them, or after the last.
  request.on('error', () => {});
  return request;
}

function setHeaders(request: ClientRequest, { url, headers, body }: Hop): void {
  if (!headers.some(([name]) => /^host$/i.test(name))) request.setHeader('Host', new URL(url).host);
  for (const [name, value] of headers) if (!FRAMING.test(name)) request.appendHeader(name, value);
  if (body) request.setHeader('Content-Length', body.length);
  else for (const name of ['Content-Length', 'Transfer-Encoding']) request.removeHeader(name);
}

async function decompressed(body: Buffer, encoding: string, maxOutputLength: number): Promise<Buffer> {
  if (body.length === 0 || /^(identity|none)?$/i.test(encoding)) return body;
  const isBare = /^deflate$/i.test(encoding) && body.readUInt8(0) % 16 !== 8;
  const method: (body: Buffer, options: object, done: CompressCallback) => void = /^br$/i.test(encoding)
    ? brotliDecompress
    : isBare
      ? inflateRaw
      : unzip;
  return promisify(method)(body, { maxOutputLength }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw new Failed('size', 'Maximum file size exceeded');
    throw new Failed('encoding', `Error while processing content unencoding: ${error.message}`);
  });
}

async function read(response: IncomingMessage, { maxBytes, decompresses }: Transfer): Promise<Answered> {
  const { statusCode: status = 0, statusMessage, httpVersion, rawHeaders, headers, socket } = response;
  const address = socket.remoteAddress ?? '';
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of response) {
    bytes += piece.length;
    if (bytes > maxBytes) throw new Failed('size', 'Maximum file size exceeded');
    pieces.push(piece);
  }
  const head = [`HTTP/${httpVersion} ${status} ${statusMessage}`, ...chunk(rawHeaders, 2).map((one) => one.join(': '))];
  const encoding = (decompresses && headers['content-encoding']) || '';
  return { status, head, bytes, address, body: await decompressed(Buffer.concat(pieces), encoding, maxBytes) };
}

type Stage = 'connecting' | 'greeting' | 'waiting' | 'reading';

function failureAt(stage: Stage, error: unknown, url: URL): Failure {
  if (error instanceof Failed) return { kind: error.kind, message: error.message };
  const { code = '' } = error as NodeJS.ErrnoException;
  switch (stage) {
    case 'connecting':
      return { kind: 'connect', message: `Failed to connect to ${url.hostname} port ${portOf(url)}: ${code}` };
    case 'greeting':
      return /CERT|SIGNATURE|ISSUER/.test(code)
        ? { kind: 'certificate', message: `SSL certificate problem: ${messageOf(error)}` }
        : { kind: 'tls', message: `SSL connect error: ${code}` };
    case 'waiting':
      return { kind: 'empty', message: code.startsWith('HPE_') ? messageOf(error) : 'Empty reply from server' };
    case 'reading':
      return { kind: 'cut', message: 'transfer closed with outstanding read data remaining' };
  }
}

/** Makes one request on a connection of its own, and never repeats it. What `checks` throw is thrown on. */
export async function exchange(hop: Hop, transfer: Transfer, checks: Checks): Promise<Exchanged> {
  const url = new URL(hop.url);
  const started = performance.now();
  const { deadline, connectMs, idleMs } = transfer;
  let stage: Stage = 'connecting';
  let request: ClientRequest | undefined;
  let stop: (reason: unknown) => void = () => {};
  const stopped = new Promise<never>((_resolve, reject) => {
    stop = reject;
  });
  stopped.catch(() => {});
  const step = <T>(work: Promise<T>): Promise<T> =>
    Promise.race([stopped, work]).catch((error: unknown) => {
      checks.signal?.throwIfAborted();
      const { kind, message } = failureAt(stage, error, url);
      throw new Failed(kind, message);
    });
  const timeOut = (): void =>
    stop(new Failed('time', `Operation timed out after ${Math.round(performance.now() - started)} milliseconds`));
  const whole = deadline === undefined ? undefined : setTimeout(timeOut, Math.max(0, deadline - started));
  const connecting = connectMs ? setTimeout(timeOut, connectMs) : undefined;
  checks.signal?.addEventListener('abort', stop);
  try {
    checks.signal?.throwIfAborted();
    const addresses = checks.localPort
      ? ['127.0.0.1']
      : checks.choose(await step(addressesOf(url.hostname.replace(/^\[|\]$/g, ''), transfer.family)));
    request = open(hop, transfer, addresses, checks.localPort);
    request.on('error', stop);
    setHeaders(request, hop);
    const [socket] = (await step(once(request, 'socket'))) as [Socket];
    if (socket.connecting) await step(once(socket, 'connect'));
    stage = 'greeting';
    if ('encrypted' in socket) await step(once(socket, 'secureConnect'));
    clearTimeout(connecting);
    await checks.beforeSending();
    stage = 'waiting';
    checks.signal?.throwIfAborted();
    if (idleMs) socket.setTimeout(idleMs, timeOut);
    const [response] = await step(once(request.end(hop.body), 'response'));
    stage = 'reading';
    return await step(read(response, transfer));
  } catch (error) {
    if (!(error instanceof Failed)) throw error;
    return { failure: { kind: error.kind, message: error.message }, hasLeft: /waiting|reading/.test(stage) };
  } finally {
    clearTimeout(whole);
    clearTimeout(connecting);
    checks.signal?.removeEventListener('abort', stop);
    request?.destroy();
  }
}
