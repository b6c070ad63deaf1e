import { type Family, tablesIn } from '../../../shared/registry/tables.ts';
import type { Store } from '../store/store.ts';
import { checksums } from './stamps.ts';

const KEPT_MS = 300_000;

/** Gives the very same value for as long as a family's tables are unchanged, and forgets one that nobody asks for. */
export function keptWhileUnchanged<T>(
  family: Family,
  read: (store: Store) => Promise<T>,
): (store: Store) => Promise<T> {
  const kept = new WeakMap<Store, { stamp: string | undefined; value: T; timer: NodeJS.Timeout }>();
  return async (store) => {
    const stamp = (await checksums(store, tablesIn(family)))[family];
    const known = kept.get(store);
    const value = known && known.stamp === stamp ? known.value : await read(store);
    clearTimeout(kept.get(store)?.timer);
    kept.set(store, { stamp, value, timer: setTimeout(() => kept.delete(store), KEPT_MS).unref() });
    return value;
  };
}
