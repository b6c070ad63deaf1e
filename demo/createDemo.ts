import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { logError } from '../electron/base/log.ts';
import { openApp } from '../electron/core/api/app.ts';
import { Database } from '../electron/core/database/database.ts';
import { identifier, sql } from '../electron/core/database/sql.ts';
import { joinPrivateServer } from '../electron/core/privateServer/privateServer.ts';
import { readConfig } from '../electron/core/store/config.ts';
import { configFor, initStore } from '../electron/core/store/init.ts';
import { Refusal } from '../shared/util/refusal.ts';
import { fillDemo } from './fillDemo.ts';
import { addAgentWork } from './samples/agentWork.ts';
import { addSchedules } from './samples/schedules.ts';

const DATABASE = 'demo';
const NICK = 'ms';
/** Becomes `config.json` as the last step, so that no door can open a demo that is half made. */
const UNFINISHED = 'config.unfinished.json';
const LOCK = 'demo.lock';
const FILE_MANAGER_LITTER = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];

/** False for a folder that is empty, or holds what a killed attempt left. Refuses one that holds anything else. */
async function holdsDemo(folder: string): Promise<boolean> {
  const names = (await readdir(folder)).filter((name) => name !== LOCK && !FILE_MANAGER_LITTER.includes(name));
  if (names.every((name) => name.startsWith(UNFINISHED))) return false;
  if (!names.includes('config.json') && names.includes(UNFINISHED)) return false;
  const config = await readConfig(folder).catch(() => null);
  if (config?.TOOLROOM_DEMO) return true;
  throw new Refusal('conflict', {
    en: `${folder} holds ${config ? 'another store' : 'other files'}, so the demo is not made there. Name a new or an empty folder.`,
    ru: `${folder} не пуста, поэтому демо там не создано. Укажите новую или пустую папку.`,
    uk: `${folder} не порожня, тому демо там не створено. Укажіть нову або порожню теку.`,
  });
}

/** A killed attempt may have left its server running, which only its own password opens. */
async function startConfig(folder: string): Promise<string> {
  const file = join(folder, UNFINISHED);
  if (existsSync(file)) return JSON.parse(await readFile(file, 'utf8')).MELBIS_DB_USER_PASS;
  const password = randomBytes(18).toString('base64url');
  const config = { ...configFor({ user: 'toolroom', password, database: DATABASE }, NICK), TOOLROOM_DEMO: true };
  await writeFileAtomic(file, `${JSON.stringify(config, null, 2)}\n`, { mode: 0o600 });
  return password;
}

async function runSamples(folder: string): Promise<void> {
  const app = await openApp(folder, {});
  await addAgentWork(app)
    .then(() => addSchedules(app))
    .finally(app.close);
}

async function build(folder: string, signal?: AbortSignal): Promise<void> {
  const server = await joinPrivateServer(join(folder, 'database'), await startConfig(folder));
  const address = { ...server.address, database: DATABASE };
  const root = new Database(server.address, NICK);
  const db = new Database(address, NICK);
  try {
    signal?.throwIfAborted();
    await root.run(sql`DROP DATABASE IF EXISTS ${identifier(DATABASE)}`);
    await rm(join(folder, 'units'), { recursive: true, force: true });
    await initStore(folder, address, NICK);
    await fillDemo({ db, folder });
    signal?.throwIfAborted();
    await rename(join(folder, UNFINISHED), join(folder, 'config.json'));
    // The store is whole by now, and others may have opened it, so a failure here must not clear it.
    await runSamples(folder).catch(logError);
  } finally {
    await Promise.all([root.close(), db.close()]);
    await server.leave();
  }
}

async function buildOrClear(folder: string, signal?: AbortSignal): Promise<void> {
  try {
    await build(folder, signal);
  } catch (error) {
    for (const name of ['database', 'units', 'files', UNFINISHED]) {
      await rm(join(folder, name), { recursive: true, force: true });
    }
    throw error;
  }
}

/** Makes the demo store in a new or empty folder. Returns false, and changes nothing, if it is there already. */
export async function createDemo(path: string, signal?: AbortSignal): Promise<boolean> {
  if (existsSync(path) && (await holdsDemo(path))) return false;
  const isNewFolder = (await mkdir(path, { recursive: true })) !== undefined;
  const folder = await realpath(path);
  const release = await lockfile.lock(folder, {
    lockfilePath: join(folder, LOCK),
    stale: 5000,
    retries: { retries: 1200, factor: 1, minTimeout: 100 },
    onCompromised: () => {},
  });
  try {
    // Another process may have made it while this one waited.
    if (await holdsDemo(folder)) return false;
    await buildOrClear(folder, signal);
    return true;
  } finally {
    await release().catch(() => {});
    // Succeeds only on a folder that a failure left empty.
    if (isNewFolder) await rmdir(folder).catch(() => {});
  }
}
