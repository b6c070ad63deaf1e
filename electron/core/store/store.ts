import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { ConnectionOverrides, StoreSettings } from '../../../shared/store/settings.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { dataPath } from '../../base/paths.ts';
import { sha256 } from '../../base/sha256.ts';
import { Database, type DatabaseAddress } from '../database/database.ts';
import { explainDatabaseError } from '../database/databaseErrors.ts';
import { missingOwnTables, type OwnTables, ownTables, refuseWrite } from '../database/ownTables.ts';
import { keptLockRecords, type LockRecords, noLockRecords } from '../locks/lockRecords.ts';
import { hasColumn, readSchema, type Schema } from '../schema/schema.ts';
import { type Clock, storeClock } from './clock.ts';
import { addressFromConfig, parseDatabaseUrl, readConfig, type StoreConfig, withOverrides } from './config.ts';
import { migrateState } from './migrate.ts';
import { readSettings } from './settings.ts';
import { say } from './wordings.ts';

const REQUIRED_TABLES = [
  'agent_tool',
  'agent_tool_command',
  'agent_tool_param',
  'agent_tool_right',
  'generator',
  'user',
  'user_group',
  'oper',
  'oper_right',
  'oper_block',
];

const OPTIONAL_TABLES = [
  'agent_memory',
  'agent_repo',
  'agent_repo_right',
  'agent_repo_topic',
  'agent_repo_store',
  'key_value',
];

export type Store = {
  key: string;
  name: string;
  folder: string;
  unitsFolder: string;
  filesFolder: string;
  /** This computer's folder for the store's settings and table files, outside any web root. */
  workFolder: string;
  config: StoreConfig;
  /** Replaced when the person changes them. */
  settings: StoreSettings;
  address: DatabaseAddress;
  isHostOverridden: boolean;
  db: Database;
  /** The columns of the registry's and the people's tables, which differ between versions. */
  coreSchema: Schema;
  version: '402' | '520';
  /** Toolroom's own tables exist and are current. */
  hasState: boolean;
  own: OwnTables;
  lockRecords: LockRecords;
  now: Clock;
  close(): Promise<void>;
};

export function isLiveFolder(store: Store): boolean {
  return !store.isHostOverridden || store.settings.liveFolder;
}

/** Guards every write into the store's folder. */
export function requireLiveFolder(store: Store): void {
  if (isLiveFolder(store)) return;
  throw new Refusal('denied', say.folderIsCopy);
}

export function requireState(store: Store): void {
  if (!store.hasState) refuseWrite();
}

/** A store's identity on this computer. `place` is its real folder or its server's address. */
export function storeKey(place: string): string {
  const readable = basename(place)
    .replace(/[^\p{L}\p{N}.-]+/gu, '-')
    .slice(0, 40);
  return `${readable}-${sha256(place).slice(0, 8)}`;
}

export function workFolderOf(key: string): string {
  return dataPath('stores', key);
}

function overridesFromEnvironment(): ConnectionOverrides {
  return process.env.TOOLROOM_DB_URL ? parseDatabaseUrl(process.env.TOOLROOM_DB_URL) : {};
}

async function findDatabase(folder: string, config: StoreConfig, overrides: ConnectionOverrides) {
  const configured = addressFromConfig(config);
  if (config.TOOLROOM_DEMO) {
    const { joinPrivateServer } = await import('../privateServer/privateServer.ts');
    const server = await joinPrivateServer(join(folder, 'database'), configured.password);
    return { ...server, address: { ...server.address, database: configured.database }, isHostOverridden: false };
  }
  const address = withOverrides(configured, overrides);
  const place = ({ host, port, socket }: DatabaseAddress): string => socket ?? `${host}:${port ?? 3306}`;
  return { address, isHostOverridden: place(address) !== place(configured), leave: async (): Promise<void> => {} };
}

export async function openStore(
  path: string,
  overrides: ConnectionOverrides = overridesFromEnvironment(),
): Promise<Store> {
  const given = basename(path).toLowerCase() === 'config.json' ? dirname(path) : path;
  const config = await readConfig(resolve(given));
  const folder = await realpath(given);
  const key = storeKey(folder);
  const workFolder = workFolderOf(key);
  const settings = await readSettings(workFolder);
  const now = storeClock(config.MELBIS_TIME_ZONE);
  const { address, isHostOverridden, leave } = await findDatabase(folder, config, overrides);
  const db = new Database(address, config.MELBIS_DB_NICK);
  const close = async (): Promise<void> => {
    await db.close();
    await leave();
  };
  try {
    await db.readLimit();
    // A demo made by the first release has no memory or repository yet.
    if (config.TOOLROOM_DEMO) await (await import('./init.ts')).addAgentTables(db);
    const coreSchema = await readSchema(db, [...REQUIRED_TABLES, ...OPTIONAL_TABLES]);
    const missing = REQUIRED_TABLES.filter((name) => !coreSchema.has(name)).map((name) => `${db.nick}_${name}`);
    if (missing.length > 0) {
      throw new Refusal('no_connection', say.noTables(address.database, missing.join(', ')));
    }
    return {
      key,
      name: config.TOOLROOM_DEMO ? 'Demo store' : config.MELBIS_DB_NAME,
      folder,
      unitsFolder: join(folder, 'units'),
      filesFolder: join(folder, 'files'),
      workFolder,
      config,
      settings,
      address,
      isHostOverridden,
      db,
      coreSchema,
      version: hasColumn(coreSchema, 'user', 'pass_code') ? '402' : '520',
      ...((await migrateState(db))
        ? { hasState: true, own: ownTables(db), lockRecords: keptLockRecords }
        : { hasState: false, own: missingOwnTables, lockRecords: noLockRecords }),
      now,
      close,
    };
  } catch (error) {
    await close();
    throw explainDatabaseError(error) ?? error;
  }
}
