import { existsSync, readFileSync } from 'node:fs';
import { realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/testStore.ts';
import { Database } from '../database/database.ts';
import { sql } from '../database/sql.ts';
import { joinPrivateServer } from './privateServer.ts';
import { confinementAdvice, findServer } from './serverBinaries.ts';

test.each([false, true])(
  'doors share one server, bring it back when it dies, and the last stops it (loopback: %s)',
  async (onLoopback) => {
    const folder = join(await scratchFolder(), 'My Shop', 'Магазин');
    const pidFile = join(folder, 'server.pid');
    const [first, second] = await Promise.all([1, 2].map(() => joinPrivateServer(folder, 'sample', onLoopback)));
    const db = new Database(second.address, 'ms');
    await db.run(sql`CREATE DATABASE kept`);

    await first.leave();
    expect(await db.rows(sql`SHOW DATABASES LIKE 'kept'`)).toHaveLength(1);
    process.kill(Number(readFileSync(pidFile, 'utf8')), 'SIGKILL');
    await expect(db.rows(sql`DO SLEEP(5)`)).rejects.toThrow();
    await expect.poll(() => db.rows(sql`SHOW DATABASES LIKE 'kept'`), { timeout: 60_000 }).toHaveLength(1);

    await db.close();
    await second.leave();
    expect(existsSync(pidFile)).toBe(false);
  },
);

test.skipIf(process.platform === 'win32')('a server with an AppArmor profile gets advice on another', async () => {
  const [server, profiles] = [await realpath(await findServer()), await scratchFolder()];
  expect(await confinementAdvice(server, profiles)).toBeUndefined();
  await writeFile(join(profiles, server.slice(1).replaceAll('/', '.')), '');
  expect((await confinementAdvice(server, profiles)).en).toMatch(/AppArmor.*set TOOLROOM_MYSQLD/);
});
