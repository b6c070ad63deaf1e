import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { lstat, mkdir, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import mysql from 'mysql2/promise';
import { joinWordings, Refusal, type Wording, wordingOf } from '../../../shared/util/refusal.ts';
import { sha256 } from '../../base/sha256.ts';
import type { DatabaseAddress } from '../database/database.ts';
import { confinementAdvice, findInstaller, findServer } from './serverBinaries.ts';
import { say } from './wordings.ts';

export type Endpoint = Pick<DatabaseAddress, 'host' | 'port' | 'socket'>;

const asRoot = process.getuid?.() === 0 ? ['--user=root'] : [];

function run(program: string, args: readonly string[]): Promise<unknown> {
  return promisify(execFile)(program, args, { timeout: 180_000, killSignal: 'SIGKILL', windowsHide: true });
}

export async function startFailure(cause: Wording): Promise<Refusal> {
  const advice = (await confinementAdvice(await findServer())) ?? say.fixAndRetry;
  return new Refusal('no_connection', joinWordings([say.serverDidNotStart(cause), advice], ' '));
}

/** A private folder with a short, plain path: a socket's path is limited to about 100 bytes. */
export async function shortFolderFor(folder: string): Promise<string> {
  const name = `toolroom-${sha256(folder).slice(0, 12)}`;
  const short = join(/^[\w/.-]{1,60}$/.test(tmpdir()) ? tmpdir() : '/tmp', name);
  await mkdir(short, { recursive: true, mode: 0o700 });
  if ((await lstat(short)).uid === process.getuid?.()) return short;
  throw new Refusal('no_connection', say.foreignFolder(short));
}

/** MariaDB's installer is a shell script that splits paths at spaces, so it is given a link that has none. */
async function installThroughLink(installer: string, folder: string, data: string): Promise<void> {
  const short = await shortFolderFor(folder);
  const link = join(short, 'data');
  await rm(link, { force: true });
  await mkdir(data, { mode: 0o700 });
  await symlink(data, link);
  await run(installer, [
    '--no-defaults',
    `--datadir=${link}`,
    `--tmpdir=${short}`,
    '--skip-test-db',
    '--innodb-log-file-size=16M',
    ...asRoot,
  ]);
  await rm(link);
}

async function createDataFolder(folder: string, server: string): Promise<void> {
  const fresh = join(folder, 'data.new');
  await rm(fresh, { recursive: true, force: true });
  const installer = await findInstaller(server);
  if (!installer)
    await run(server, [
      '--no-defaults',
      '--initialize-insecure',
      `--datadir=${fresh}`,
      `--tmpdir=${folder}`,
      ...asRoot,
    ]);
  else if (process.platform === 'win32') await run(installer, [`--datadir=${fresh}`]);
  else await installThroughLink(installer, folder, fresh);
  await rename(fresh, join(folder, 'data'));
}

function accountStatements(place: Endpoint, users: readonly string[], password: string): string {
  const host = place.socket ? 'localhost' : '%';
  const accounts = users.flatMap((user) => [
    `CREATE USER IF NOT EXISTS '${user}'@'${host}' IDENTIFIED BY ${mysql.escape(password)};`,
    `GRANT ALL ON *.* TO '${user}'@'${host}' WITH GRANT OPTION;`,
  ]);
  // Loopback is open to every user of the computer, so no account may stay without a password there.
  const closeRoot = place.socket ? [] : ["DROP USER IF EXISTS 'root'@'localhost', 'root'@'127.0.0.1', 'root'@'::1';"];
  return `${[...accounts, ...closeRoot].join('\n')}\n`;
}

/** Starts a database server on the data in `folder`, making the data first if there is none. It outlives this process. */
export async function spawnServer(
  folder: string,
  place: Endpoint,
  users: readonly string[],
  password: string,
): Promise<ChildProcess> {
  const server = await findServer();
  if (!existsSync(join(folder, 'data'))) {
    await createDataFolder(folder, server).catch(async (error: unknown) => {
      throw error instanceof Refusal ? error : await startFailure(wordingOf(error));
    });
  }
  await writeFile(join(folder, 'accounts.sql'), accountStatements(place, users, password), { mode: 0o600 });
  await rm(join(folder, 'server.log'), { force: true });
  for (const name of ['tmp', 'no-files']) await mkdir(join(folder, name), { recursive: true });
  const listening = place.socket
    ? [`--socket=${place.socket}`, '--skip-networking']
    : [`--port=${place.port}`, '--bind-address=127.0.0.1', '--socket='];
  const options = [
    '--no-defaults',
    ...asRoot,
    ...listening,
    `--datadir=${join(folder, 'data')}`,
    `--pid-file=${join(folder, 'server.pid')}`,
    `--log-error=${join(folder, 'server.log')}`,
    `--init-file=${join(folder, 'accounts.sql')}`,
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
    '--performance-schema=OFF',
  ];
  const child = spawn(server, options, { detached: true, stdio: 'ignore', windowsHide: true });
  child.unref();
  return child;
}
