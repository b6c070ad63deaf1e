import { existsSync } from 'node:fs';
import { mkdir, readFile, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort, { clearLockedPorts } from 'get-port';
import mysql, { type Connection, type RowDataPacket } from 'mysql2/promise';
import lockfile from 'proper-lockfile';
import { wordingOf } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { type DatabaseAddress, driverOptions } from '../database/database.ts';
import { type Endpoint, shortFolderFor, spawnServer, startFailure } from './serverProcess.ts';
import { say } from './wordings.ts';

const USER = 'toolroom';
/** Each process that uses the server keeps one connection under this name, so that the last to leave can tell. */
const PRESENCE_USER = 'toolroom_door';
const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 45_000;
const RESTART_PAUSE_MS = 500;
const RETRY_PAUSE_MS = 5000;

export type PrivateServer = { address: DatabaseAddress; leave(): Promise<void> };

async function exclusively<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const release = await lockfile.lock(folder, {
    lockfilePath: join(folder, 'door.lock'),
    stale: 5000,
    retries: { retries: 3000, factor: 1, minTimeout: 25 },
    onCompromised: () => {},
  });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

/** Where the server last listened, as the process that started it wrote down. */
async function readPlace(folder: string): Promise<Endpoint | null> {
  try {
    const { place, forFolder } = JSON.parse(await readFile(join(folder, 'address.json'), 'utf8'));
    // A copy of a running demo must not join the original's server.
    return forFolder === folder ? place : null;
  } catch {
    return null;
  }
}

/** The same place as last time where it is free, since other processes may be waiting for the server there. */
async function placeFor(folder: string, last: Endpoint | null, onLoopback: boolean): Promise<Endpoint> {
  if (!onLoopback) return { socket: join(await shortFolderFor(folder), 'db.sock') };
  // The library would otherwise not hand out a port twice within seconds.
  clearLockedPorts();
  return { host: '127.0.0.1', port: await getPort({ host: '127.0.0.1', port: last?.port }) };
}

function tryConnect(place: Endpoint, password: string): Promise<Connection | null> {
  return mysql.createConnection(driverOptions({ ...place, user: PRESENCE_USER, password })).catch(() => null);
}

async function connectOrStart(
  folder: string,
  password: string,
  onLoopback: boolean,
): Promise<{ place: Endpoint; presence: Connection }> {
  const last = await readPlace(folder);
  const running = last && (await tryConnect(last, password));
  if (last && running) return { place: last, presence: running };
  const place = await placeFor(folder, last, onLoopback);
  await writeFile(join(folder, 'address.json'), JSON.stringify({ place, forFolder: folder }));
  const child = await spawnServer(folder, place, [USER, PRESENCE_USER], password);
  let failure: unknown;
  child.once('error', (error) => {
    failure = error;
  });
  for (const deadline = Date.now() + START_TIMEOUT_MS; !failure && child.exitCode === null && Date.now() < deadline; ) {
    const presence = await tryConnect(place, password);
    if (presence) return { place, presence };
    await sleep(15);
  }
  child.kill();
  throw await startFailure(failure ? wordingOf(failure) : say.seeLog(join(folder, 'server.log')));
}

async function stopIfLast(folder: string, place: Endpoint, presence: Connection): Promise<void> {
  const [others] = await presence.query<RowDataPacket[]>(
    `SELECT id FROM information_schema.processlist WHERE user = '${PRESENCE_USER}' AND id <> CONNECTION_ID()`,
  );
  // A closed connection lingers in that list for a moment, where the next to leave would take it for a user.
  if (others.length > 0) return presence.changeUser({ user: USER });
  await presence.query('SHUTDOWN');
  presence.destroy();
  // The next process to arrive must find the data folder free.
  for (let tries = 0; tries < 3000 && existsSync(join(folder, 'server.pid')); tries++) await sleep(10);
  if (place.socket) await rmdir(dirname(place.socket));
}

/**
 * Joins the database server that keeps its data in `folder`, starting it whenever it is down. The last to leave stops it.
 * It listens on a private socket, or on loopback where there are none.
 */
export async function joinPrivateServer(
  folder: string,
  password: string,
  onLoopback = process.platform === 'win32',
): Promise<PrivateServer> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  let hasLeft = false;
  const joinServer = async (): Promise<{ place: Endpoint; presence: Connection }> => {
    const joined = await exclusively(folder, () => connectOrStart(folder, password, onLoopback));
    joined.presence.on('error', () => {});
    joined.presence.once('error', () => setTimeout(rejoin, RESTART_PAUSE_MS).unref());
    return joined;
  };
  const rejoin = (): void => {
    if (hasLeft || !existsSync(join(folder, 'data'))) return;
    joining = joinServer();
    joining.catch((error: unknown) => {
      logError(error);
      setTimeout(rejoin, RETRY_PAUSE_MS).unref();
    });
  };
  let joining = joinServer();
  const { place } = await joining;
  return {
    address: { ...place, user: USER, password },
    async leave() {
      hasLeft = true;
      const presence = (await joining.catch(() => undefined))?.presence;
      // A server that has died has nothing left to stop.
      if (presence)
        await exclusively(folder, () =>
          Promise.race([stopIfLast(folder, place, presence), sleep(STOP_TIMEOUT_MS, undefined, { ref: false })]),
        ).catch(() => {});
      presence?.destroy();
    },
  };
}
