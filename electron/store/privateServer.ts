import { execFile, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, mkdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import getPort from 'get-port';
import mysql, { type Connection, type RowDataPacket } from 'mysql2/promise';
import lockfile from 'proper-lockfile';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import { type DatabaseAddress, driverOptions } from './database.ts';
import { findInstaller, findServer } from './serverBinaries.ts';

const USER = 'toolroom';
/** Each process that uses the server keeps one connection under this name, so that the last to leave can tell. */
const DOOR_USER = 'toolroom_door';
const START_TIMEOUT_MS = 60_000;
const isWindows = process.platform === 'win32';
const asRoot = process.getuid?.() === 0 ? ['--user=root'] : [];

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

/** Where the running server listens, as the process that started it wrote down. */
async function readPlace(folder: string): Promise<Pick<DatabaseAddress, 'host' | 'port' | 'socket'> | null> {
  try {
    const { place, forFolder } = JSON.parse(await readFile(join(folder, 'address.json'), 'utf8'));
    // A copy of a running demo must not join the original's server.
    return forFolder === folder ? place : null;
  } catch {
    return null;
  }
}

async function newPlace(folder: string): Promise<Pick<DatabaseAddress, 'host' | 'port' | 'socket'>> {
  if (isWindows) return { host: '127.0.0.1', port: await getPort({ host: '127.0.0.1' }) };
  // A socket's path is limited to about 100 bytes, so it cannot lie in the store's folder.
  const name = `toolroom-${createHash('sha256').update(folder).digest('hex').slice(0, 12)}`;
  const socketFolder = join(tmpdir().length < 60 ? tmpdir() : '/tmp', name);
  await mkdir(socketFolder, { recursive: true, mode: 0o700 });
  if ((await lstat(socketFolder)).uid !== process.getuid?.()) {
    throw new Refusal('no_connection', `${socketFolder} belongs to another user. Remove it and try again.`);
  }
  return { socket: join(socketFolder, 'db.sock') };
}

async function createDataFolder(folder: string, server: string): Promise<void> {
  const fresh = join(folder, 'data.new');
  await rm(fresh, { recursive: true, force: true });
  const installer = await findInstaller(server);
  const run = promisify(execFile);
  if (!installer)
    await run(server, [
      '--no-defaults',
      '--initialize-insecure',
      `--datadir=${fresh}`,
      `--tmpdir=${folder}`,
      ...asRoot,
    ]);
  else if (isWindows) await run(installer, [`--datadir=${fresh}`]);
  else {
    // The installer is a shell script that splits paths at spaces, so it gets a path without any.
    const staging = join((await newPlace(folder)).socket ?? '', '../data');
    await rm(staging, { force: true });
    await mkdir(fresh, { mode: 0o700 });
    await symlink(fresh, staging);
    await run(installer, [
      '--no-defaults',
      `--datadir=${staging}`,
      `--tmpdir=${dirname(staging)}`,
      '--skip-test-db',
      '--innodb-log-file-size=16M',
      ...asRoot,
    ]);
    await rm(staging);
  }
  await rename(fresh, join(folder, 'data'));
}

function accountStatements(password: string): string {
  const secret = mysql.escape(password);
  const host = isWindows ? '%' : 'localhost';
  const accounts = [USER, DOOR_USER].flatMap((user) => [
    `CREATE USER IF NOT EXISTS '${user}'@'${host}' IDENTIFIED BY ${secret};`,
    `GRANT ALL ON *.* TO '${user}'@'${host}' WITH GRANT OPTION;`,
  ]);
  // Loopback is open to every user of the computer, so no account may stay without a password there.
  const closeRoot = isWindows ? ["DROP USER IF EXISTS 'root'@'localhost', 'root'@'127.0.0.1', 'root'@'::1';"] : [];
  return `${[...accounts, ...closeRoot].join('\n')}\n`;
}

function enter(address: DatabaseAddress): Promise<Connection | null> {
  return mysql.createConnection(driverOptions({ ...address, user: DOOR_USER })).catch(() => null);
}

async function start(folder: string, password: string): Promise<{ address: DatabaseAddress; door: Connection }> {
  const server = await findServer();
  if (!existsSync(join(folder, 'data'))) await createDataFolder(folder, server);
  const place = await newPlace(folder);
  const log = join(folder, 'server.log');
  await writeFile(join(folder, 'accounts.sql'), accountStatements(password), { mode: 0o600 });
  await writeFile(join(folder, 'address.json'), JSON.stringify({ place, forFolder: folder }));
  await rm(log, { force: true });
  for (const name of ['tmp', 'no-files']) await mkdir(join(folder, name), { recursive: true });
  const child = spawn(
    server,
    [
      '--no-defaults',
      ...asRoot,
      `--datadir=${join(folder, 'data')}`,
      `--pid-file=${join(folder, 'server.pid')}`,
      `--log-error=${log}`,
      `--init-file=${join(folder, 'accounts.sql')}`,
      ...(place.socket
        ? [`--socket=${place.socket}`, '--skip-networking']
        : [`--port=${place.port}`, '--bind-address=127.0.0.1']),
      // A starting server deletes the temporary tables that it finds, so it must not share their folder with another.
      `--tmpdir=${join(folder, 'tmp')}`,
      // A module's SQL must not reach this computer's files.
      `--secure-file-priv=${join(folder, 'no-files')}`,
      '--character-set-server=utf8mb4',
      '--max-allowed-packet=256M',
      '--max-connections=500',
      '--wait-timeout=2000000',
      '--innodb-flush-log-at-trx-commit=2',
      '--innodb-buffer-pool-dump-at-shutdown=0',
      '--skip-log-bin',
      '--loose-innodb-log-file-size=16M',
      '--loose-mysqlx=OFF',
    ],
    { detached: true, stdio: 'ignore', windowsHide: true },
  );
  child.unref();
  let failure: unknown;
  child.once('error', (error) => {
    failure = error;
  });
  const address = { ...place, user: USER, password };
  for (const deadline = Date.now() + START_TIMEOUT_MS; !failure && child.exitCode === null && Date.now() < deadline; ) {
    const door = await enter(address);
    if (door) return { address, door };
    await sleep(15);
  }
  child.kill();
  const cause = failure ? messageOf(failure) : `its log is ${log}`;
  throw new Refusal(
    'no_connection',
    `The demo's database server did not start: ${cause}. Fix the cause and try again.`,
  );
}

async function stopIfLast(folder: string, door: Connection): Promise<void> {
  const [others] = await door.query<RowDataPacket[]>(
    `SELECT id FROM information_schema.processlist WHERE user = '${DOOR_USER}' AND id <> CONNECTION_ID()`,
  );
  if (others.length > 0) return door.end();
  await door.query('SHUTDOWN');
  door.destroy();
  // The next process to arrive must find the data folder free.
  for (let tries = 0; tries < 3000 && existsSync(join(folder, 'server.pid')); tries++) await sleep(10);
}

/** Joins the database server that keeps its data in `folder`, starting it if it is down. The last to leave stops it. */
export async function joinPrivateServer(folder: string, password: string): Promise<PrivateServer> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { address, door } = await exclusively(folder, async () => {
    const place = await readPlace(folder);
    const running = { ...place, user: USER, password };
    const entered = place && (await enter(running));
    return entered ? { address: running, door: entered } : start(folder, password);
  });
  // A server that died has nothing left to stop, and the next statement reports it.
  door.on('error', () => {});
  return { address, leave: () => exclusively(folder, () => stopIfLast(folder, door)).catch(() => door.destroy()) };
}
