import { setImmediate } from 'node:timers/promises';

const TURN_MS = 10;

let turnEndsAt = 0;

/** For a long loop: lets the process answer others every few milliseconds. In the desktop, it also serves the window. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  for (const item of items) {
    if (performance.now() > turnEndsAt) {
      await setImmediate();
      turnEndsAt = performance.now() + TURN_MS;
    }
    yield item;
  }
}
