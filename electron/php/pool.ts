import type { Store } from '../store/store.ts';

export class PhpPool {
  constructor(_store: Store) {}

  /** Starts PHP ahead of the first call. Doors that stay open call it once they are ready. */
  warmUp(): void {}

  async close(): Promise<void> {}
}
