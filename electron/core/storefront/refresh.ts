import type { StorefrontProblem } from '../../../shared/api/storefront.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { pruneQueue, readQueue } from './queue.ts';
import { installRefreshModule, REFRESH_ANSWER, REFRESH_MODULE } from './refreshModule.ts';
import { readSite, type Site } from './site.ts';

export const TIMEOUT_MS = 5000;
const RETRY_MS = 10_000;

/** The page's text, or null if there is no answer. A redirect is not followed: no other address is ever requested. */
async function request(address: string, timeoutMs: number): Promise<string | null> {
  try {
    const response = await fetch(`${address}?mod=${REFRESH_MODULE}`, {
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    return await response.text();
  } catch {
    return null;
  }
}

async function attempt(store: Store, address: string, timeoutMs: number): Promise<StorefrontProblem | null> {
  // Another process may have put it there, so the site is asked even where this one may not write.
  const isInstalled = await installRefreshModule(store).then(
    () => true,
    () => false,
  );
  const before = await readQueue(store);
  const page = await request(address, timeoutMs);
  if (page === null) return 'unreachable';
  if (!REFRESH_ANSWER.test(page)) return isInstalled ? 'wrongAnswer' : 'notInstalled';
  // A copy of the site, or a proxy's cache, gives the same words and leaves this store's queue as it was.
  const after = await readQueue(store);
  const isLeft = before.some(({ name, token }) => after.some((row) => row.name === name && row.token === token));
  return isLeft ? 'otherStore' : null;
}

/** Has the site mark the queued tables. Returns why it did not, which is also kept for the status. */
export async function refresh(store: Store, site: Site, timeoutMs: number): Promise<StorefrontProblem | null> {
  if (site.address === null) return 'noAddress';
  if (site.problem) await pruneQueue(store);
  const problem = await attempt(store, site.address, timeoutMs);
  if (problem !== site.problem) await store.db.run(sql`UPDATE {DBNICK}_toolroom_storefront SET problem = ${problem}`);
  return problem;
}

async function deliverWaiting(store: Store): Promise<void> {
  const site = await readSite(store);
  if (site.address !== null && (site.problem || (await readQueue(store)).length > 0))
    await refresh(store, site, TIMEOUT_MS);
}

/** Delivers what a kill or an outage left queued: now, and then again and again. Returns the function that stops it. */
export function keepRefreshing(store: Store, everyMs = RETRY_MS): () => Promise<void> {
  // A database that is away is reported by whoever needs it, and the next turn tries again.
  const turn = (): Promise<void> => deliverWaiting(store).catch(() => {});
  let running = turn();
  const timer = setInterval(() => {
    running = running.then(turn);
  }, everyMs).unref();
  return () => {
    clearInterval(timer);
    return running;
  };
}
