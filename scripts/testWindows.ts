// Runs windowsChecks.ts on Windows' Node: under Wine on Linux, and directly on Windows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'rolldown';
import which from 'which';
import { dataPath } from '../electron/base/paths.ts';
import { joinPrivateServer } from '../electron/core/privateServer/privateServer.ts';
import { buildIfStale } from './freshBuild.ts';
import { step } from './step.ts';
import { database, fromCondaForge, provide } from './systemPackages.ts';

const TIME_LIMIT_MS = 600_000;
const NO_KEEP_ALIVE = 'import net from "node:net"; net.Socket.prototype.setKeepAlive = function () { return this; };';
const CHECKS = '.cache/windows-checks.js';

/** Installs Wine and Windows' Node, and gives the command that starts that Node. */
async function nodeUnderWine(): Promise<string[]> {
  const folder = dataPath('tools/node-windows');
  const findWine = (): string | undefined =>
    ['wine64', '/usr/lib/wine/wine64', 'wine'].find((name) => which.sync(name, { nothrow: true }));
  const wine = {
    name: 'Wine',
    isPresent: async () => findWine() !== undefined,
    commands: {
      'apt-get': 'apt-get update -q && apt-get install -qy --no-install-recommends wine wine64',
      dnf: 'dnf install -y wine',
    },
  };
  const node = {
    name: "Windows' Node",
    isPresent: async () => existsSync(join(folder, 'node.exe')),
    commands: fromCondaForge(folder, '--platform win-64 --no-deps nodejs=22'),
  };
  if (!(await provide(wine, 'these tests')) || !(await provide(node, 'these tests'))) process.exit(1);
  const prefix = dataPath('tools/wine');
  Object.assign(process.env, {
    WINEPREFIX: prefix,
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    WINEDEBUG: '-all',
    LC_ALL: 'C.UTF-8',
  });
  // Wine 8 lacks a keep-alive option that Node's fetch sets, and every request would fail to connect.
  process.env.NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(NO_KEEP_ALIVE)}`;
  if (!existsSync(join(prefix, 'system.reg')))
    step('Setting Wine up', `${findWine()} wineboot -i && ${findWine()} winecfg -v win10`);
  return [findWine() as string, join(folder, 'node.exe')];
}

if (!(await provide(database, 'the tests'))) process.exit(1);
const [program = '', ...args] = process.platform === 'win32' ? [process.execPath] : await nodeUnderWine();
buildIfStale();
await build({
  input: 'electron/testing/windowsChecks.ts',
  platform: 'node',
  transform: { target: 'node20' },
  output: { file: CHECKS, codeSplitting: false },
});

const scratch = await mkdtemp(join(tmpdir(), 'toolroom-windows-'));
const server = await joinPrivateServer(join(scratch, 'database'), 'test-password', true);
try {
  const { user, password, host, port } = server.address;
  const cwd = join(scratch, 'Мои документы');
  await mkdir(cwd);
  // Under Wine, Node cannot use a Unix pipe or terminal as its output.
  const report = join(scratch, 'report.txt');
  const output = openSync(report, 'a');
  const url = `mysql://${user}:${password}@${host}:${port}/shop`;
  const child = spawn(program, [...args, '--test-reporter=spec', resolve(CHECKS), url], {
    cwd,
    stdio: ['ignore', output, output],
    timeout: TIME_LIMIT_MS,
  });
  const [code] = await once(child, 'exit');
  console.log(await readFile(report, 'utf8'));
  process.exitCode = code ?? 1;
} finally {
  await server.leave();
  await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
}
