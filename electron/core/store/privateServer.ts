import { existsSync } from 'node:fs';
import { mkdir, readFile, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort, { clearLockedPorts } from 'get-port';
import mysql, { type Connection, type RowDataPacket } from 'mysql2/promise';
import lockfile from 'proper-lockfile';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { type DatabaseAddress, driverOptions } from './database.ts';
import { type Place, shortFolderFor, spawnServer } from './serverProcess.ts';

const USER = 'toolroom';
/** Each process that uses the server keeps one connection under this name, so that the last to leave can tell. */
const DOOR_USER = 'toolroom_door';
const START_TIMEOUT_MS = 60_000;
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
async function readPlace(folder: string): Promise<Place | null> {
  try {
    const { place, forFolder } = JSON.parse(await readFile(join(folder, 'address.json'), 'utf8'));
    // A copy of a running demo must not join the original's server.
    return forFolder === folder ? place : null;
  } catch {
    return null;
  }
}

/** The same place as last time where it is free, since other processes may be waiting for the server there. */
async function placeFor(folder: string, last: Place | null, onLoopback: boolean): Promise<Place> {
  if (!onLoopback) return { socket: join(await shortFolderFor(folder), 'db.sock') };
  // The library would otherwise not hand out a port twice within seconds.
  clearLockedPorts();
  return { host: '127.0.0.1', port: await getPort({ host: '127.0.0.1', port: last?.port }) };
}

function knock(place: Place, password: string): Promise<Connection | null> {
  return mysql.createConnection(driverOptions({ ...place, user: DOOR_USER, password })).catch(() => null);
}

async function enter(
  folder: string,
  password: string,
  onLoopback: boolean,
): Promise<{ place: Place; door: Connection }> {
  const last = await readPlace(folder);
  const running = last && (await knock(last, password));
  if (last && running) return { place: last, door: running };
  const place = await placeFor(folder, last, onLoopback);
  await writeFile(join(folder, 'address.json'), JSON.stringify({ place, forFolder: folder }));
  const child = await spawnServer(folder, place, [USER, DOOR_USER], password);
  let failure: unknown;
  child.once('error', (error) => {
    failure = error;
  });
  for (const deadline = Date.now() + START_TIMEOUT_MS; !failure && child.exitCode === null && Date.now() < deadline; ) {
    const door = await knock(place, password);
    if (door) return { place, door };
    await sleep(15);
  }
  child.kill();
  const cause = failure ? messageOf(failure) : `its log is ${join(folder, 'server.log')}`;
  throw new Refusal(
    'no_connection',
    `The demo's database server did not start: ${cause}. Fix the cause and try again.`,
  );
}

async function stopIfLast(folder: string, place: Place, door: Connection): Promise<void> {
  const [others] = await door.query<RowDataPacket[]>(
    `SELECT id FROM information_schema.processlist WHERE user = '${DOOR_USER}' AND id <> CONNECTION_ID()`,
  );
  // A closed connection lingers in that list for a moment, where the next to leave would take it for a user.
  if (others.length > 0) return door.changeUser({ user: USER });
  await door.query('SHUTDOWN');
  door.destroy();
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
  const arrive = async (): Promise<{ place: Place; door: Connection }> => {
    const entered = await exclusively(folder, () => enter(folder, password, onLoopback));
    entered.door.on('error', () => {});
    entered.door.once('error', () => setTimeout(comeBack, RESTART_PAUSE_MS).unref());
    return entered;
  };
  const comeBack = (): void => {
    if (hasLeft || !existsSync(join(folder, 'data'))) return;
    stay = arrive();
    stay.catch((error: unknown) => {
      logError(error);
      setTimeout(comeBack, RETRY_PAUSE_MS).unref();
    });
  };
  let stay = arrive();
  const { place } = await stay;
  return {
    address: { ...place, user: USER, password },
    async leave() {
      hasLeft = true;
      const door = (await stay.catch(() => undefined))?.door;
      // A server that has died has nothing left to stop.
      if (door) await exclusively(folder, () => stopIfLast(folder, place, door)).catch(() => {});
      door?.destroy();
    },
  };
}
