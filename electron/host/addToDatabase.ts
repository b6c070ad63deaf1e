import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { omitBy } from 'es-toolkit';
import type { ConnectionOverrides } from '../../shared/store/settings.ts';
import { dataPath } from '../base/paths.ts';
import { writeWhole } from '../base/writeWhole.ts';
import { Database } from '../core/database/database.ts';
import { explainDatabaseError } from '../core/database/databaseErrors.ts';
import { readConfig, withOverrides } from '../core/store/config.ts';
import { configFor, initStore, ZERO_DATES } from '../core/store/init.ts';
import { guestPrefix } from '../core/store/prefixes.ts';
import { storeKey } from '../core/store/store.ts';

const CONNECTION_KEY = /_DB_(HOST|USER|NAME|NICK|TLS)/;

/**
 * Adds Toolroom's tables beside a shop's, and returns the store's folder, which lies in the data folder. A second time
 * it finds both again, and only the way to connect is replaced.
 */
export async function addToDatabase(connection: ConnectionOverrides): Promise<string> {
  const address = withOverrides({ user: '', password: '' }, connection);
  const db = new Database(address, '');
  const prefix = await guestPrefix(db)
    .catch((error: unknown) => Promise.reject(explainDatabaseError(error) ?? error))
    .finally(() => db.close());
  const server = address.socket ?? `${address.host}:${address.port ?? 3306}`;
  const folder = dataPath('shops', storeKey(`${server}/${address.database}`));
  const file = join(folder, 'config.json');
  const kept = existsSync(file)
    ? omitBy(await readConfig(folder), (_value, key) => CONNECTION_KEY.test(String(key)))
    : {};
  await initStore(folder, address, prefix);
  await writeWhole(file, `${JSON.stringify({ ...configFor(address, prefix), ...ZERO_DATES, ...kept }, null, 2)}\n`, {
    mode: 0o600,
  });
  return folder;
}
