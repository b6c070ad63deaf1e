import { Refusal } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { Slots } from '../../base/slots.ts';
import { MAX_RUNNING_CALLS } from '../database/database.ts';
import { SpareConnections } from '../sql/spareConnections.ts';
import type { Store } from '../store/store.ts';
import type { Job } from './phpWorker.ts';
import { Scratch, sweepScratch } from './scratch.ts';
import type { Ending } from './worker/protocol.ts';
import { WorkerQueue } from './workerQueue.ts';

export type WithPhp = { store: Store; php: PhpPool };

export class TimeLimitError extends Error {}

/** The PHP workers of one store, and the clean SQL connections that their calls use. */
export class PhpPool {
  readonly connections: SpareConnections;
  readonly #store: Store;
  readonly #workers: WorkerQueue;
  readonly #calls = new Set<Promise<unknown>>();
  readonly #stops = new Set<() => void>();
  readonly #turns: Slots;
  #isClosing = false;

  constructor(store: Store) {
    this.#store = store;
    this.#turns = new Slots({
      size: Math.min(MAX_RUNNING_CALLS, store.db.limit.callsAtOnce),
      maxWaiting: 256,
      maxWaitMs: 120_000,
      busyMessage: {
        en: 'Too many calls are waiting to run. Try again shortly.',
        ru: 'Слишком много вызовов ждут очереди. Повторите чуть позже.',
        uk: 'Забагато викликів чекають черги. Повторіть трохи згодом.',
      },
    });
    this.#workers = new WorkerQueue(store);
    this.connections = new SpareConnections(store);
    void this.track(sweepScratch(store).catch(logError));
  }

  /** Starts PHP ahead of the first call. Doors that stay open call it once they are ready. */
  warmUp(): void {
    this.#workers.warmUp();
    this.connections.warmUp();
  }

  /** Runs a job in fresh PHP state. Rejects with a `TimeLimitError`, or with the signal's reason. */
  async run(job: Job, signal?: AbortSignal): Promise<Ending> {
    if (this.#isClosing) throw new Refusal('cancelled', 'Cancelled.');
    const worker = await this.#workers.take(signal);
    const cancel = (): void => void worker.stop(new Refusal('cancelled', 'Cancelled.'));
    const timer = setTimeout(
      () => worker.stop(new TimeLimitError()),
      (job.timeLimitSeconds ?? this.#store.settings.timeLimitSeconds) * 1000,
    );
    signal?.addEventListener('abort', cancel);
    this.#stops.add(cancel);
    try {
      if (this.#isClosing || signal?.aborted) throw new Refusal('cancelled', 'Cancelled.');
      return await worker.run(job);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      this.#stops.delete(cancel);
      this.#workers.giveBack(worker);
    }
  }

  /** Runs a whole call, from its first connection to its last, as one of the few that may run at once. */
  admit<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.track(this.#turns.run(call, signal));
  }

  /** How many calls have a turn, and how many wait for one. */
  get turns(): Slots['load'] {
    return this.#turns.load;
  }

  /** Keeps the store open until this call has cleaned up after itself. */
  track<T>(call: Promise<T>): Promise<T> {
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  /** Compiles code without running it, and gives PHP's own objection, if it has one. */
  async lint(code: string): Promise<{ line: number; message: string } | null> {
    const name = 'unsaved.php';
    const scratch = new Scratch(this.#store);
    try {
      await scratch.putUnits({ [name]: code });
      const { end } = await this.run({
        frames: [JSON.stringify({ lint: name })],
        access: { scratch: scratch.path, hasUnsaved: true, files: 'read' },
        answer: async () => ({ head: { error: 'Nothing runs while code is checked.' }, frames: [] }),
      });
      return end.kind === 'failed'
        ? { line: end.stack[0]?.line ?? 1, message: end.message.replaceAll(`units/${name}:`, 'line ') }
        : null;
    } finally {
      await scratch.remove();
    }
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    for (const stop of this.#stops) stop();
    await Promise.allSettled(this.#calls);
    await Promise.all([this.#workers.close(), this.connections.close()]);
  }
}
