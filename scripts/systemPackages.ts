import { spawnSync } from 'node:child_process';
import which from 'which';
import { dataPath } from '../electron/base/paths.ts';
import { findServer } from '../electron/core/privateServer/serverBinaries.ts';
import { findBrowser } from './browser.ts';
import { succeeds } from './step.ts';

type Program = {
  name: string;
  isPresent(): Promise<boolean>;
  /** By package manager, in order of preference. */
  commands: Record<string, string>;
};

/** The commands that install a conda-forge package into a folder of its own. */
export function fromCondaForge(folder: string, spec: string): Program['commands'] {
  const create = `create -y -p "${folder}" --override-channels -c conda-forge ${spec}`;
  return { micromamba: `micromamba ${create}`, conda: `conda ${create}` };
}

export const database: Program = {
  name: 'MariaDB or MySQL',
  isPresent: () => findServer().then(Boolean, () => false),
  commands: {
    'apt-get':
      'apt-get update -q && apt-get install -qy --no-install-recommends mariadb-server-core mariadb-client-core',
    dnf: 'dnf install -y mariadb-server',
    brew: 'brew install mariadb',
    winget: 'winget install --exact --id MariaDB.Server',
    ...fromCondaForge(dataPath('mysql'), 'mysql-server'),
  },
};

export const browser: Program = {
  name: 'Chromium',
  isPresent: async () => findBrowser() !== undefined,
  commands: {
    'apt-get': 'apt-get update -q && apt-get install -qy --no-install-recommends chromium-headless-shell',
    dnf: 'dnf install -y chromium',
    brew: 'brew install --cask google-chrome',
    winget: 'winget install --exact --id Google.Chrome',
  },
};

export const sshServer: Program = {
  name: 'OpenSSH server',
  isPresent: async () => ['sshd', '/usr/sbin/sshd'].some((name) => which.sync(name, { nothrow: true })),
  commands: {
    'apt-get': 'apt-get update -q && apt-get install -qy --no-install-recommends openssh-server',
    dnf: 'dnf install -y openssh-server',
  },
};

export const nginx: Program = {
  name: 'nginx',
  isPresent: async () => ['nginx', '/usr/sbin/nginx'].some((name) => which.sync(name, { nothrow: true })),
  commands: {
    'apt-get': 'apt-get update -q && apt-get install -qy --no-install-recommends nginx',
    dnf: 'dnf install -y nginx',
  },
};

export const nativePhp: Program = {
  name: 'PHP with APCu, curl and mysqli',
  isPresent: async () =>
    spawnSync('php', [
      '-r',
      'exit(extension_loaded("apcu") && extension_loaded("curl") && extension_loaded("mysqli") ? 0 : 1);',
    ]).status === 0,
  commands: {
    'apt-get': 'apt-get update -q && apt-get install -qy --no-install-recommends php-cli php-mysql php-apcu php-curl',
    dnf: 'dnf install -y php-cli php-mysqlnd php-pecl-apcu',
  },
};

function asAdministrator(manager: string, command: string): string {
  const needsSudo = ['apt-get', 'dnf'].includes(manager) && process.getuid?.() !== 0;
  return needsSudo ? `sudo sh -c '${command}'` : command;
}

/** Installs the program if it is missing. Where that cannot be done, prints the command to run and gives false. */
export async function provide({ name, isPresent, commands }: Program, purpose: string): Promise<boolean> {
  if (await isPresent()) return true;
  const ways = Object.entries(commands)
    .filter(([manager]) => which.sync(manager, { nothrow: true }))
    .map(([manager, command]) => asAdministrator(manager, command));
  for (const command of process.env.TOOLROOM_NO_INSTALL ? [] : ways) {
    console.error(`\nInstalling ${name} for ${purpose} (TOOLROOM_NO_INSTALL=1 skips this): ${command}`);
    if (succeeds(command) && (await isPresent())) return true;
  }
  const usual = { darwin: 'brew', win32: 'winget' }[process.platform as string] ?? 'apt-get';
  const advice = ways[0] ?? (commands[usual] ? asAdministrator(usual, commands[usual]) : commands.micromamba);
  console.error(`\n${name} is needed for ${purpose}, and is not installed. Run: ${advice}`);
  return false;
}
