import type { StorefrontStatus } from '../../../shared/api/storefront.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { readQueue } from './queue.ts';
import { refresh, TIMEOUT_MS } from './refresh.ts';
import { parseSetting, readSite } from './site.ts';

export async function storefrontStatus(store: Store): Promise<StorefrontStatus> {
  const { setting, address, isWanted, problem } = await readSite(store);
  if (!isWanted) return { setting, address, problem: null, waiting: [] };
  const waiting = (await readQueue(store)).map(({ name }) => name);
  return { setting, address, problem: address === null ? 'noAddress' : problem, waiting };
}

/** Keeps the choice for every process of the store, and tries it. */
export async function setStorefront(store: Store, setting: string): Promise<StorefrontStatus> {
  await store.own.run(sql`UPDATE {DBNICK}_toolroom_storefront SET address = ${parseSetting(setting.trim())}`);
  await refresh(store, await readSite(store), TIMEOUT_MS);
  return storefrontStatus(store);
}
