import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { stringify } from 'smol-toml';
import type { TestStore } from '../../electron/testing/testStore.ts';
import { SELECT_ALL } from '../data.ts';
import type { Launch } from '../processes.ts';

export const DBHUB_VERSION = '2.1.0';

const home = resolve('.cache', `dbhub-${DBHUB_VERSION}`);
const entry = join(home, 'node_modules/@bytebase/dbhub/dist/index.js');

export async function installDbhub(): Promise<void> {
  if (existsSync(entry)) return;
  console.error(`Installing DBHub ${DBHUB_VERSION} into ${home}`);
  await mkdir(home, { recursive: true });
  await writeFile(join(home, 'package.json'), '{"private": true}');
  execSync(`npm install @bytebase/dbhub@${DBHUB_VERSION} --ignore-scripts --no-audit --no-fund --loglevel=error`, {
    cwd: home,
    stdio: ['ignore', 2, 2],
  });
}

/** DBHub over the same database, with `count` custom SQL tools, or with its own `execute_sql` for 0. */
export async function dbhubOn(shop: TestStore, count: number): Promise<{ stdio: Launch; http(port: number): Launch }> {
  const { user, password, host, port, database } = shop.address;
  const [server] = await shop.rows('SELECT VERSION() AS version');
  const scheme = String(server?.version).includes('MariaDB') ? 'mariadb' : 'mysql';
  const byId = {
    source: 'shop',
    statement: `${SELECT_ALL} WHERE id = ?`,
    parameters: [{ name: 'id', type: 'integer', description: 'The id' }],
  };
  const tools = [
    { name: 'goods_all', description: 'All goods', source: 'shop', statement: SELECT_ALL },
    ...Array.from({ length: count - 1 }, (_, at) => ({
      name: `tool_${at + 1}`,
      description: `Sample tool ${at + 1}`,
      ...byId,
    })),
  ];
  const file = join(shop.folder, `dbhub-${count}.toml`);
  await writeFile(
    file,
    stringify({
      sources: [{ id: 'shop', dsn: `${scheme}://${user}:${password}@${host}:${port}/${database}` }],
      ...(count > 0 && { tools }),
    }),
  );
  const launch = (...args: string[]): Launch => ({
    command: process.execPath,
    args: [entry, `--config=${file}`, ...args],
  });
  return {
    stdio: launch('--transport=stdio'),
    http: (listenOn) => launch('--transport=http', '--host=127.0.0.1', `--port=${listenOn}`),
  };
}
