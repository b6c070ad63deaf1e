import type { StorefrontProblem } from '../../../shared/api/storefront.ts';
import { logError } from '../../base/log.ts';
import { runAfterWrite } from '../store/afterWrite.ts';
import type { Store } from '../store/store.ts';
import { enqueue } from './queue.ts';
import { refresh, TIMEOUT_MS } from './refresh.ts';
import { readSite, type Site } from './site.ts';

/** A site that is known to be in trouble does not hold up every write. */
const SHORT_TIMEOUT_MS = 1000;

const CHECK_ADDRESS = 'The owner checks it with "toolroom settings --storefront URL".';

const WHY: Record<StorefrontProblem, string> = {
  noAddress: 'Its address is not known. The owner names it with "toolroom settings --storefront URL".',
  unreachable: 'It does not answer. Toolroom keeps trying.',
  notInstalled: 'Toolroom cannot write units/toolroom_refresh.php. The owner lets it write to the live units/ folder.',
  wrongAnswer: `It answered with another page: the shop is locked, or the address is wrong. Toolroom keeps trying. ${CHECK_ADDRESS}`,
  otherStore: `Its address leads to a copy of the store, or to a cache. ${CHECK_ADDRESS}`,
};

const STALE = 'The write is done, but the storefront has not been refreshed, so its pages may be stale.';

/** From a caller that has read the site already, and has queued its tables in a transaction of its own. */
export type KnownSite = Site & { isQueued: boolean };

async function refreshStorefront(
  store: Store,
  tables: readonly string[],
  known?: KnownSite,
): Promise<string | undefined> {
  try {
    const site = known ?? (await readSite(store));
    if (!site.isWanted || !(known?.isQueued ?? (await enqueue(store, tables)))) return undefined;
    const problem = await refresh(store, site, site.problem ? SHORT_TIMEOUT_MS : TIMEOUT_MS);
    return problem ? `${STALE} ${WHY[problem]}` : undefined;
  } catch (error) {
    return `${STALE} Tell the owner to see log entry ${logError(error)}.`;
  }
}

/** Queues tables before they are written, so that a kill cannot lose them. */
export async function queueStale(store: Store, tables: readonly string[]): Promise<void> {
  if (tables.length > 0 && (await readSite(store)).isWanted) await enqueue(store, tables);
}

/**
 * What every write to the store's tables ends with: the storefront's refresh, and then the after-write command, whose
 * caches lie in front of it. Takes bare names. Never throws; returns a warning if pages may be stale.
 */
export async function afterWrite(
  store: Store,
  tables: readonly string[],
  known?: KnownSite,
): Promise<string | undefined> {
  if (tables.length === 0) return undefined;
  const warnings = [await refreshStorefront(store, tables, known), await runAfterWrite(store, tables)];
  return warnings.filter(Boolean).join(' ') || undefined;
}
