import { execFileSync, spawnSync } from 'node:child_process';
import { request } from 'node:http';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import getPort from 'get-port';
import type { TestStore } from '../../electron/testing/testStore.ts';
import { start, untilListening } from '../processes.ts';

const PACKAGES = ['php-cli', 'php-mysql', 'php-xml', 'php-zip'];

function hasPhp(): boolean {
  const modules = spawnSync('php', ['-m'], { encoding: 'utf8' }).stdout ?? '';
  return ['pdo_mysql', 'Zend OPcache', 'SimpleXML', 'zip'].every((name) => modules.includes(name));
}

/** Installs PHP where it can, and returns its version. */
export function installClassic(): string {
  if (!hasPhp() && process.platform === 'linux' && process.getuid?.() === 0) {
    console.error(`Installing ${PACKAGES.join(' and ')}`);
    for (const args of [['update'], ['install', '-y', '--no-install-recommends', ...PACKAGES]])
      spawnSync('apt-get', args, { stdio: ['ignore', 2, 2] });
  }
  if (!hasPhp())
    throw new Error(
      `The benchmark needs PHP with PDO, opcache, XML and zip. Run: sudo apt-get install ${PACKAGES.join(' ')}`,
    );
  return execFileSync('php', ['-r', 'echo PHP_VERSION;'], { encoding: 'utf8' });
}

export function databaseOf({ address }: Pick<TestStore, 'address'>): Record<string, string> {
  return {
    DSN: `mysql:host=${address.host};port=${address.port};dbname=${address.database};charset=utf8mb4`,
    DB_USER: address.user,
    DB_PASSWORD: address.password,
  };
}

export type Classic = { post(body: string | Buffer): Promise<string>; [Symbol.asyncDispose](): Promise<void> };

export async function startClassic({ address, store }: TestStore): Promise<Classic> {
  const port = await getPort({ host: '127.0.0.1' });
  const settings = [
    'opcache.enable=1',
    'opcache.file_update_protection=0',
    'memory_limit=1G',
    'post_max_size=100M',
  ].flatMap((setting) => ['-d', setting]);
  const server = start({
    command: 'php',
    args: [...settings, '-q', '-S', `127.0.0.1:${port}`, resolve('bench/peers/classic.php')],
    env: { ...databaseOf({ address }), UNITS: store.unitsFolder },
  });
  await untilListening(port);
  const options = { host: '127.0.0.1', port, method: 'POST', headers: { 'content-type': 'application/json' } };
  return {
    post: (body) =>
      new Promise((answer, reject) =>
        request(options, (response) => answer(text(response)))
          .on('error', reject)
          .end(body),
      ),
    [Symbol.asyncDispose]: server[Symbol.asyncDispose],
  };
}
