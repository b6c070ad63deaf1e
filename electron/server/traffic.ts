import { setTimeout as sleep } from 'node:timers/promises';
import { onAbort } from '../../shared/transport/onAbort.ts';
import { outlivesConnection } from '../../shared/transport/overHttp.ts';
import { MIB } from '../../shared/util/limits.ts';
import { Refusal, type Reply, unwrap } from '../../shared/util/refusal.ts';
import type { App } from '../core/api/app.ts';
import { dispatch } from '../core/api/dispatch.ts';
import { MAX_RUNNING_CALLS } from '../core/database/database.ts';
import { toReply } from '../core/database/toRefusal.ts';
import type { Caller, CallOptions } from '../core/store/context.ts';
import { LARGE_BODY_BYTES } from '../http/readRequest.ts';
import { Turns } from './turns.ts';
import { say } from './wordings.ts';

const DRAIN_MS = 25_000;
/** For the last replies to leave before their connections are dropped. */
const LINGER_MS = 200;

/** A request that was held up for longer shows its key again, which may have ended meanwhile. */
const IDENTITY_LIFE_MS = 250;

/** What may still refuse a request when its turn comes. */
type LastChecks = { identifiedAt: number; identify(): Promise<unknown>; claim?(): Promise<void> };

function stopping(): Refusal {
  return new Refusal('no_connection', say.stopping);
}

/** The requests that a server is working on: it gives them fair turns, and sees them out when it stops. */
export class Traffic {
  readonly #app: App;
  /** Modules' calls may be slow, so they do not share a queue with reads. */
  readonly #writes = new Turns(MAX_RUNNING_CALLS);
  readonly #reads = new Turns(32);
  readonly #bytes = new Turns(96 * MIB);
  readonly #running = new Map<Promise<unknown>, AbortController>();
  #isClosing = false;

  constructor(app: App) {
    this.#app = app;
  }

  /** Waits until a body of this size may be read, and gives the way to free its room. */
  async roomFor(userId: number, bytes: number, signal: AbortSignal): Promise<() => void> {
    return bytes > LARGE_BODY_BYTES ? this.#bytes.take(userId, bytes, signal) : () => {};
  }

  send(
    caller: Caller,
    method: string,
    input: unknown,
    { signal, onProgress }: CallOptions,
    checks?: LastChecks,
  ): Promise<Reply> {
    const stop = new AbortController();
    const stopListening = onAbort(signal, () => stop.abort());
    const reply = toReply(async () => {
      if (this.#isClosing) throw stopping();
      const turns = outlivesConnection(method) ? this.#writes : this.#reads;
      const endTurn = await turns.take(caller.userId, 1, stop.signal);
      try {
        if (this.#isClosing) throw stopping();
        if (checks && Date.now() - checks.identifiedAt > IDENTITY_LIFE_MS) await checks.identify();
        await checks?.claim?.();
        return unwrap(await dispatch(this.#app, caller, method, input, { signal: stop.signal, onProgress }));
      } finally {
        endTurn();
      }
    });
    this.#running.set(reply, stop);
    return reply.finally(() => {
      stopListening();
      this.#running.delete(reply);
    });
  }

  /** Turns new requests away, gives the running ones time to finish, and then cancels them. */
  async drain(): Promise<void> {
    this.#isClosing = true;
    if (this.#running.size === 0) return;
    const finished = Promise.all(this.#running.keys());
    await Promise.race([finished, sleep(DRAIN_MS, null, { ref: false })]);
    for (const stop of this.#running.values()) stop.abort();
    await finished;
    await sleep(LINGER_MS);
  }
}
