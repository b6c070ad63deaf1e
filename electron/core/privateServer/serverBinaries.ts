import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { Refusal, type Wording } from '../../../shared/util/refusal.ts';
import { dataPath } from '../../base/paths.ts';
import { say } from './wordings.ts';

const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'sudo apt-get install mariadb-server-core mariadb-client-core',
  darwin: 'brew install mariadb',
  win32: 'winget install MariaDB.Server',
};

// A desktop app's PATH has neither sbin nor Homebrew.
const USUAL_FOLDERS = ['/usr/sbin', '/usr/libexec', '/usr/local/bin', '/opt/homebrew/bin', '/usr/local/mysql/bin'];

/** winget installs MariaDB under its version's name, and adds nothing to PATH. */
async function wingetFolders(): Promise<string[]> {
  const programs = process.env.ProgramFiles;
  if (!programs) return [];
  return (await readdir(programs))
    .filter((name) => name.startsWith('MariaDB'))
    .map((name) => join(programs, name, 'bin'));
}

async function findOnPath(names: readonly string[], folders: readonly string[]): Promise<string | null> {
  for (const name of names) {
    const found = await which(name, { nothrow: true, path: folders.join(delimiter) });
    if (found) return found;
  }
  return null;
}

/** The database server on this computer. `TOOLROOM_MYSQLD` names another, such as a real MySQL. */
export async function findServer(): Promise<string> {
  const names = process.env.TOOLROOM_MYSQLD ? [process.env.TOOLROOM_MYSQLD] : ['mariadbd', 'mysqld'];
  const server = await findOnPath(names, [
    process.env.PATH ?? '',
    ...USUAL_FOLDERS,
    dataPath('mysql/bin'),
    ...(await wingetFolders()),
  ]);
  if (server) return server;
  const command = INSTALL_COMMANDS[process.platform] ?? 'micromamba install -c conda-forge mysql-server';
  throw new Refusal('no_connection', say.noServer(names.join(' or '), command));
}

/** What to do after a failed start where AppArmor keeps the system's server to the system's own data folder. */
export async function confinementAdvice(server: string, profiles = '/etc/apparmor.d'): Promise<Wording | undefined> {
  const path = await realpath(server);
  const names = [path.slice(1).replaceAll('/', '.'), ...(path.startsWith('/usr/') ? [basename(path)] : [])];
  if (!names.some((name) => existsSync(join(profiles, name)))) return undefined;
  return say.confined(
    path,
    `micromamba create -p ${dataPath('mysql')} -c conda-forge mysql-server`,
    dataPath('mysql/bin/mysqld'),
  );
}

/** MariaDB makes a data folder with a separate program; MySQL's server makes its own, and gives null. */
export async function findInstaller(server: string): Promise<string | null> {
  const { stdout } = await promisify(execFile)(server, ['--version'], { timeout: 30_000, windowsHide: true });
  if (!stdout.includes('MariaDB')) return null;
  const home = dirname(await realpath(server));
  const installer = await findOnPath(
    ['mariadb-install-db', 'mysql_install_db'],
    [home, join(home, '../bin'), join(home, '../scripts')],
  );
  if (installer) return installer;
  throw new Refusal('no_connection', say.noInstaller(server));
}
