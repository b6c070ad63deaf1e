import type { HeldConnection } from '../store/database.ts';
import { withNamedLock } from '../store/namedLock.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

const SAVE_LOCK = {
  name: 'save',
  waitSeconds: 30,
  busyMessage: say.saveUnderWay,
};

/** Runs `work` as the registry's only writer. Whoever gets the lock knows that an unfinished save is dead. */
export function withSaveLock<T>(store: Store, work: (connection: HeldConnection) => Promise<T>): Promise<T> {
  return withNamedLock(store.db, SAVE_LOCK, work);
}
