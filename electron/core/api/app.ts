import type { ConnectionOverrides } from '../../../shared/store/settings.ts';
import { Journal } from '../journal/journal.ts';
import { PhpPool } from '../php/pool.ts';
import { openStore, type Store } from '../store/store.ts';
import { keepRefreshing } from '../storefront/refresh.ts';
import { Recovery } from '../undo/recovery.ts';

/** An open store with the services that outlive a request. */
export type App = { store: Store; php: PhpPool; journal: Journal; recovery: Recovery; close(): Promise<void> };

export async function openApp(folder: string, overrides?: ConnectionOverrides): Promise<App> {
  const store = await openStore(folder, overrides);
  const php = new PhpPool(store);
  const journal = new Journal(store);
  const recovery = new Recovery(store, php.connections);
  void recovery.settle();
  const stopRefreshing = keepRefreshing(store);
  return {
    store,
    php,
    journal,
    recovery,
    async close() {
      await recovery.close();
      await php.close();
      await journal.close();
      await stopRefreshing();
      await store.close();
    },
  };
}
