import { execFileSync } from 'node:child_process';
import { mkdtemp, realpath, rm, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shippedPath } from '../base/paths.ts';
import { joinPrivateServer } from '../core/privateServer/privateServer.ts';

/** Each new table waits for the disk several times, so the database lives in memory where there is room for it. */
async function fastestFolder() {
  const memory = await statfs('/dev/shm').catch(() => undefined);
  return memory && memory.bavail * memory.bsize > 4 * 2 ** 30 ? '/dev/shm' : tmpdir();
}

/** Builds the worker and the CLI, and starts one throwaway database server for a whole run of Vitest or Playwright. */
export default async function setUp() {
  if (process.env.TOOLROOM_SKIP_BUILD !== 'all')
    execFileSync(process.execPath, [shippedPath('node_modules/rolldown/bin/cli.mjs'), '-c'], { cwd: shippedPath() });
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'toolroom-test-')));
  const data = await realpath(await mkdtemp(join(await fastestFolder(), 'toolroom-test-')));
  const server = await joinPrivateServer(data, 'test-password');
  process.env.TOOLROOM_HOME = join(scratch, 'home');
  process.env.TOOLROOM_TEST_FOLDER = scratch;
  process.env.TOOLROOM_TEST_DATABASE = JSON.stringify(server.address);
  return async () => {
    await server.leave();
    for (const folder of [scratch, data]) await rm(folder, { recursive: true, force: true });
  };
}
