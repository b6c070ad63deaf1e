import { Hono } from 'hono';
import type { HostKind } from '../../shared/api/host.ts';
import type { Send } from '../../shared/transport/send.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { shippedPath } from '../base/paths.ts';
import { toRefusal, toReply } from '../core/database/toRefusal.ts';
import { resentRequest } from '../core/keys/requests.ts';
import { MAX_REQUEST_BYTES, readInput, readVisit, requireSize, type Visit } from './readRequest.ts';
import { refusalResponse, statusOf, streamReply } from './replyStream.ts';
import { windowFile } from './windowFiles.ts';
import { say } from './wordings.ts';

const MAX_OPEN_BYTES = 4096;
const REMEMBERED_REQUESTS = 10_000;

/** The API as one visitor reaches it. `roomForBody` waits until the body may be read, and gives the way to free it. */
export type VisitorApi = Send & { roomForBody?(): Promise<() => void> };

export type HttpOptions = {
  hostKind: Exclude<HostKind, 'desktop'>;
  /** Gets the Host header, port included. */
  allowsHost(host: string): boolean;
  /** Methods that need no token, such as signing in. */
  openMethods: Record<string, (input: unknown, visit: Visit) => Promise<unknown>>;
  /** Throws a refusal, or gives the API as this visitor reaches it. It runs before the body is read. */
  authenticate(visit: Visit): Promise<VisitorApi>;
  /** More routes, behind the same checks of Host and Origin. */
  routes?: Hono;
};

/** A browser resends a request by itself when a kept-alive connection drops, which must not run a write twice. */
function repeatGuard(): (visit: Visit) => void {
  const seen = new Set<string>();
  return ({ requestId: id }) => {
    if (!id) return;
    if (seen.has(id)) throw resentRequest();
    seen.add(id);
    if (seen.size > REMEMBERED_REQUESTS) seen.delete(seen.values().next().value as string);
  };
}

function requireOwnSite({ headers }: Request, allowsHost: HttpOptions['allowsHost']): void {
  const host = headers.get('Host') ?? '';
  if (!allowsHost(host)) {
    throw new Refusal('denied', say.wrongName(host));
  }
  const origin = headers.get('Origin');
  if (origin !== null && URL.parse(origin)?.host !== host.toLowerCase()) {
    throw new Refusal('denied', say.foreignPage(origin, host));
  }
}

/** The API at `POST /api/<method>`, and the window's files. */
export function createHttpApp({
  hostKind,
  allowsHost,
  openMethods,
  authenticate,
  routes = new Hono(),
}: HttpOptions): Hono {
  const refuseRepeat = repeatGuard();
  return new Hono()
    .use((context, next) => {
      requireOwnSite(context.req.raw, allowsHost);
      return next();
    })
    .post('/api/:method{.+}', async (context) => {
      const request = context.req.raw;
      const method = context.req.param('method');
      const visit = readVisit(context, method);
      const openMethod = Object.hasOwn(openMethods, method) && openMethods[method];
      if (openMethod) {
        const input = await readInput(request, MAX_OPEN_BYTES);
        return streamReply(request, () => toReply(() => openMethod(input, visit)));
      }
      requireSize(request, MAX_REQUEST_BYTES);
      const send = await authenticate(visit);
      const freeRoom = await send.roomForBody?.();
      try {
        const input = await readInput(request, MAX_REQUEST_BYTES, freeRoom);
        refuseRepeat(visit);
        return streamReply(request, (options) => send(method, input, options).finally(freeRoom));
      } catch (error) {
        freeRoom?.();
        throw error;
      }
    })
    .route('/', routes)
    .get('/health', (context) => context.body(null, 204, { 'Cache-Control': 'no-store' }))
    .get('*', (context) => windowFile(shippedPath('dist/window'), context.req.path, hostKind))
    .onError((error, context) => {
      // An unread body would block the connection, and the caller's next request would be lost with it.
      void context.req.raw.body?.pipeTo(new WritableStream()).catch(() => {});
      const refusal = toRefusal(error);
      if (context.req.path.startsWith('/api/')) return refusalResponse(refusal);
      return new Response(refusal.message, { status: statusOf(refusal) });
    });
}
