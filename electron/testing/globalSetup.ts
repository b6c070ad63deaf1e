import { execFileSync } from 'node:child_process';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shippedPath } from '../base/paths.ts';
import { joinPrivateServer } from '../core/privateServer/privateServer.ts';

/** Builds the worker and the CLI, and starts one throwaway database server for a whole run of Vitest or Playwright. */
export default async function setUp() {
  execFileSync(process.execPath, [shippedPath('node_modules/rolldown/bin/cli.mjs'), '-c'], { cwd: shippedPath() });
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'toolroom-test-')));
  const server = await joinPrivateServer(join(scratch, 'database'), 'test-password');
  process.env.TOOLROOM_HOME = join(scratch, 'home');
  process.env.TOOLROOM_TEST_FOLDER = scratch;
  process.env.TOOLROOM_TEST_DATABASE = JSON.stringify(server.address);
  return async () => {
    await server.leave();
    await rm(scratch, { recursive: true, force: true });
  };
}
