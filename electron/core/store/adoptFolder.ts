import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../shared/util/refusal.ts';
import { addressFromConfig, parseDatabaseUrl, readConfig, tablePrefix, withOverrides } from './config.ts';
import { configFor, type InitReport, initStore, writeConfig, ZERO_DATES } from './init.ts';

function wrongUsage(message: string): Refusal {
  return new Refusal('no_connection', message);
}

/** Makes a folder and a database into a store. A `config.json` that is there stays, and must name the same database. */
export async function adoptFolder(folder: string, url: string, chosenNick: string | undefined): Promise<InitReport> {
  const named = parseDatabaseUrl(url);
  if (!named.user || !named.database)
    throw wrongUsage('--db needs a user and a database: mysql://USER[:PASSWORD]@HOST[:PORT]/NAME.');
  const config = existsSync(join(folder, 'config.json')) ? await readConfig(folder) : undefined;
  const nick = chosenNick ?? config?.MELBIS_DB_NICK ?? 'ms';
  if (!tablePrefix.safeParse(nick).success) throw wrongUsage('--nick takes up to 20 letters, digits and underscores.');
  if (config && (config.MELBIS_DB_NAME !== named.database || config.MELBIS_DB_NICK !== nick)) {
    throw wrongUsage(
      `${folder} is already a store, on the database ${config.MELBIS_DB_NAME} with the prefix ${config.MELBIS_DB_NICK}. Name those, or choose another folder.`,
    );
  }
  const address = withOverrides(config ? addressFromConfig(config) : { user: '', password: '' }, named);
  const report = await initStore(folder, address, nick);
  if (config) return report;
  await writeConfig(folder, { ...configFor(address, nick), ...ZERO_DATES });
  return { ...report, files: ['config.json', ...report.files] };
}
