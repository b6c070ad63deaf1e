import { once } from 'es-toolkit';
import { onAbort } from '../../shared/transport/onAbort.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { say } from './wordings.ts';

const WAITING_PER_PERSON = 100;
const WAITING_IN_ALL = 500;
const MAX_WAIT_MS = 30_000;

type Waiter = { userId: number; weight: number; start(): void };

function busy(): Refusal {
  return new Refusal('busy', say.busy);
}

/**
 * Shares a capacity, such as PHP workers or bytes, among people. Whoever holds the least goes next, and those who
 * already hold some leave a quarter free, so that a newcomer finds room at once.
 */
export class Turns {
  readonly #capacity: number;
  readonly #held = new Map<number, number>();
  readonly #waiting = new Set<Waiter>();
  #used = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Waits for a turn, and gives the way to end it. A weight past the capacity runs alone. */
  async take(userId: number, weight: number, signal?: AbortSignal): Promise<() => void> {
    const own = [...this.#waiting].filter((waiter) => waiter.userId === userId).length;
    if (own >= WAITING_PER_PERSON || (own > 0 && this.#waiting.size >= WAITING_IN_ALL)) throw busy();
    await new Promise<void>((start, refuse) => {
      const stopWaiting = (): void => {
        this.#waiting.delete(waiter);
        clearTimeout(timer);
        stopListening();
      };
      const giveUp = (refusal: Refusal): void => {
        stopWaiting();
        refuse(refusal);
        this.#startNext();
      };
      signal?.throwIfAborted();
      const waiter = { userId, weight, start: () => start(stopWaiting()) };
      const timer = setTimeout(() => giveUp(busy()), MAX_WAIT_MS);
      const stopListening = onAbort(signal, () => giveUp(new Refusal('cancelled', 'Cancelled.')));
      this.#waiting.add(waiter);
      this.#startNext();
    });
    return once(() => {
      this.#add(userId, -weight);
      this.#startNext();
    });
  }

  #heldBy({ userId }: Pick<Waiter, 'userId'>): number {
    return this.#held.get(userId) ?? 0;
  }

  #add(userId: number, weight: number): void {
    this.#used += weight;
    this.#held.set(userId, this.#heldBy({ userId }) + weight);
  }

  #startNext(): void {
    while (this.#waiting.size > 0) {
      const next = [...this.#waiting].reduce((best, other) =>
        this.#heldBy(other) < this.#heldBy(best) ? other : best,
      );
      const room = this.#heldBy(next) > 0 ? this.#capacity * 0.75 : this.#capacity;
      if (this.#used > 0 && this.#used + next.weight > room) return;
      this.#add(next.userId, next.weight);
      next.start();
    }
  }
}
