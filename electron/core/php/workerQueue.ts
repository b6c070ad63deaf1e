import { Refusal } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { MAX_RUNNING_CALLS } from '../database/database.ts';
import type { Store } from '../store/store.ts';
import { forgetCompiledPhp, PhpWorker } from './phpWorker.ts';

/** One more than the calls, so that checking a module never waits for them. */
const MAX_WORKERS = MAX_RUNNING_CALLS + 1;
const MAX_WAITING = 1000;
/** Most calls end sooner than a new worker would start, so a caller waits this long before one is added. */
const PATIENCE_MS = 100;
const SPARE_LIFE_MS = 10_000;
/** PHP is most of an idle process's memory, and starting it again takes under a second. */
const LAST_LIFE_MS = 45_000;

type Waiter = { resolve(worker: PhpWorker): void; reject(error: unknown): void };

/** Hands out PHP workers. It keeps one ready while calls keep coming, and adds more while slow calls hold the others. */
export class WorkerQueue {
  readonly #store: Store;
  readonly #all = new Set<PhpWorker>();
  readonly #idle: PhpWorker[] = [];
  readonly #waiters: Waiter[] = [];
  #starting: Promise<void> | undefined;
  #growTimer: NodeJS.Timeout | undefined;
  readonly #shrinkTimer = setInterval(() => this.#retireSpare().catch(logError), SPARE_LIFE_MS).unref();
  #usedAt = 0;
  #isClosed = false;

  constructor(store: Store) {
    this.#store = store;
  }

  warmUp(): void {
    this.#usedAt = Date.now();
    if (this.#all.size === 0) this.#add();
  }

  async take(signal?: AbortSignal): Promise<PhpWorker> {
    signal?.throwIfAborted();
    for (let worker = this.#idle.pop(); worker; worker = this.#idle.pop()) {
      if (this.#isFit(worker)) return worker;
      void this.#drop(worker);
    }
    if (this.#waiters.length >= MAX_WAITING)
      throw new Refusal('busy', {
        en: 'PHP is busy. Try again shortly.',
        ru: 'PHP занят. Повторите чуть позже.',
        uk: 'PHP зайнятий. Повторіть трохи згодом.',
      });
    const leave = (): void => {
      if (this.#waiters.includes(waiter)) this.#waiters.splice(this.#waiters.indexOf(waiter), 1);
      waiter.reject(signal?.reason);
    };
    let waiter: Waiter;
    const given = new Promise<PhpWorker>((resolve, reject) => {
      waiter = { resolve, reject };
      this.#waiters.push(waiter);
    });
    signal?.addEventListener('abort', leave);
    this.warmUp();
    this.#growIfStalled();
    return given.finally(() => signal?.removeEventListener('abort', leave));
  }

  giveBack(worker: PhpWorker): void {
    this.#usedAt = Date.now();
    if (this.#isFit(worker)) {
      const waiter = this.#waiters.shift();
      if (waiter) waiter.resolve(worker);
      else this.#idle.push(worker);
      // The queue is moving, so the wait starts over.
      this.#growTimer?.refresh();
    } else {
      void this.#drop(worker);
      // Unless a call waits, the next worker starts later: this process may be about to exit.
      setTimeout(() => this.warmUp(), this.#waiters.length > 0 ? 0 : PATIENCE_MS).unref();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#shrinkTimer);
    clearTimeout(this.#growTimer);
    for (const waiter of this.#waiters.splice(0)) waiter.reject(new Refusal('cancelled', 'Cancelled.'));
    await this.#starting;
    await Promise.all([...this.#all].map((worker) => worker.stop()));
  }

  #isFit(worker: PhpWorker): boolean {
    return worker.isAlive && worker.memoryLimitMb === this.#store.settings.memoryLimitMb;
  }

  #growIfStalled(): void {
    this.#growTimer ??= setTimeout(() => {
      this.#growTimer = undefined;
      if (this.#waiters.length === 0) return;
      this.#add();
      this.#growIfStalled();
    }, PATIENCE_MS);
  }

  #add(): void {
    if (this.#isClosed || this.#starting || this.#all.size >= MAX_WORKERS) return;
    this.#starting = PhpWorker.start(this.#store).then(
      (worker) => {
        this.#starting = undefined;
        this.#all.add(worker);
        this.giveBack(worker);
      },
      (error: unknown) => {
        this.#starting = undefined;
        for (const waiter of this.#waiters.splice(0)) waiter.reject(error);
      },
    );
  }

  #drop(worker: PhpWorker): Promise<void> {
    this.#all.delete(worker);
    return worker.stop();
  }

  async #retireSpare(): Promise<void> {
    const kept = Date.now() - this.#usedAt < LAST_LIFE_MS ? 1 : 0;
    await Promise.all(this.#idle.splice(0, this.#idle.length - kept).map((worker) => this.#drop(worker)));
    if (this.#usedAt > 0 && this.#all.size + kept === 0) forgetCompiledPhp();
  }
}
