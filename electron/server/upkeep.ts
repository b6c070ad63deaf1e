import { logError } from '../base/log.ts';
import { explainDatabaseError } from '../core/database/databaseErrors.ts';
import { sql, table } from '../core/database/sql.ts';
import { releaseAbandonedLocks } from '../core/locks/locks.ts';
import { endStaleSignIns } from '../core/people/staleSignIns.ts';
import { readConfig } from '../core/store/config.ts';
import type { Store } from '../core/store/store.ts';

const EVERY_MS = 15_000;

async function forgetExpired({ db }: Store): Promise<void> {
  await db.run(sql`DELETE FROM {DBNICK}_toolroom_attempt WHERE expire < ${Date.now()}`);
  for (const name of ['toolroom_token', 'toolroom_request', 'toolroom_cancel', 'toolroom_rows'])
    await db.run(sql`DELETE FROM ${table(name)} WHERE expires_at < ${Date.now()}`);
}

/** The owner edits the list in the shop's own program, and expects no restart. A file in mid-save is read next time. */
async function rereadAddressList(store: Store): Promise<void> {
  const config = await readConfig(store.folder).catch(() => store.config);
  store.config.MELBIS_IP_LIST = config.MELBIS_IP_LIST ?? '';
}

/** Does now, and then regularly, what must not wait for the next request. Gives the way to stop. */
export async function startUpkeep(store: Store): Promise<() => void> {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  const round = async (): Promise<void> => {
    for (const chore of [rereadAddressList, releaseAbandonedLocks, endStaleSignIns, forgetExpired]) {
      if (isStopped) return;
      await chore(store).catch((error: unknown) => {
        if (!explainDatabaseError(error)) logError(error);
      });
    }
    timer = setTimeout(round, EVERY_MS).unref();
  };
  await round();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
