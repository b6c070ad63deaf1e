import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Arch, build, Platform } from 'electron-builder';
import { build as buildWindow } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { cliLauncher } from '../electron/base/launcher.ts';
import { shippedPath } from '../electron/base/paths.ts';
import { checkAgent } from '../electron/host/connect/checkAgent.ts';
import { FULL } from '../electron/testing/full.ts';
import { spawnServer } from '../electron/testing/serverProcess.ts';
import { scratchFolder } from '../electron/testing/testStore.ts';

const run = promisify(execFile);
const FUSE_MARK = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX';

const SOURCES = ['dist', 'build', 'demo', 'electron', 'shared', 'electron-builder.yml', 'package-lock.json'];

let project: string;
let locked: Record<string, { version: string; dev?: boolean; dependencies?: object }>;

// A copy with only the runtime's libraries, and no scripts: packing would rebuild `dist` under the other tests.
beforeAll(async () => {
  if (!existsSync(shippedPath('dist/window/index.html'))) await buildWindow();
  project = await scratchFolder('project');
  locked = JSON.parse(await readFile(shippedPath('package-lock.json'), 'utf8')).packages;
  const libraries = Object.keys(locked).filter((path) => path && !locked[path].dev);
  for (const path of [...SOURCES, ...libraries]) await cp(shippedPath(path), join(project, path), { recursive: true });
  const { scripts: _scripts, ...manifest } = JSON.parse(await readFile(shippedPath('package.json'), 'utf8'));
  await writeFile(join(project, 'package.json'), JSON.stringify(manifest));
});

/** The package must carry the demo, the PHP runtime, the worker, the shim, the rules and the window, and no sources. */
async function expectWorkingPackage(root: string) {
  const files = (await readdir(root, { recursive: true })).filter((name) => !name.startsWith('node_modules'));
  const needed = [
    'dist/window/index.html',
    'dist/licences/window.txt',
    'dist/licences/back-end.txt',
    'electron/mcp/tool.md',
  ];
  expect(files).toEqual(expect.arrayContaining(needed));
  expect(files.filter((name) => /\.tsx?$/.test(name))).toEqual([]);
  const store = await scratchFolder('My Shop');
  const cli = join(root, 'dist/cli.js');
  const toolroom = (...args: string[]) => run(process.execPath, [cli, ...args], { cwd: store });
  await toolroom('demo', '.');
  const { stdout } = await toolroom('call', 'MELBIS_AGENT_CURRENCY', 'CmdList');
  expect(JSON.parse(stdout)).toMatchObject({ result: true });

  await using server = await spawnServer(store, [], cli);
  const [script] = /assets\/[\w.-]+\.js/.exec(await (await fetch(server.url)).text());
  expect((await fetch(`${server.url}/${script}`)).status).toBe(200);
  const args = [cli, 'mcp', '--store', store, '--as', 'admin'];
  expect(await checkAgent({ ...cliLauncher(), args })).toMatchObject({ login: 'admin' });
  expect(await server.stop('SIGINT')).toBe(0);
  expect(existsSync(join(store, 'database/server.pid')), "the demo's database outlives its last user").toBe(false);
}

test.runIf(FULL && process.platform === 'linux')(
  'electron-builder accepts its configuration, sets the fuses and packs a working CLI @full',
  async () => {
    // Stands in for Electron's download: a binary that holds only the wire of fuses, all unset.
    const electronDist = await scratchFolder('electron');
    await mkdir(join(electronDist, 'resources'));
    await mkdir(join(electronDist, 'locales'));
    await writeFile(join(electronDist, 'locales/en-US.pak'), '');
    await writeFile(join(electronDist, 'electron'), `${FUSE_MARK}\x01\x09${'0'.repeat(9)}`);
    const output = await scratchFolder('release');
    await build({
      projectDir: project,
      targets: Platform.LINUX.createTarget('dir', Arch.x64),
      config: { electronDist, electronVersion: locked['node_modules/electron'].version, directories: { output } },
    });

    const app = join(output, 'linux-unpacked');
    const fuses = (await readFile(join(app, 'toolroom-desktop'), 'latin1')).slice(FUSE_MARK.length + 2);
    // Run as Node, cookie encryption, NODE_OPTIONS, inspect, asar integrity, only asar, V8 snapshot, file privileges.
    expect(fuses.slice(0, 8)).toBe('11001100');
    const archive = await readFile(join(app, 'resources/app.asar'), 'utf8');
    expect(archive).toContain('requestSingleInstanceLock');
    expect(archive).toContain('exposeInMainWorld');
    const unpacked = join(app, 'resources/app.asar.unpacked');
    expect(await readdir(join(unpacked, 'node_modules'))).not.toContain('react');
    await expectWorkingPackage(unpacked);
  },
  240_000,
);

test.runIf(FULL && process.platform !== 'win32')(
  'the npm package works outside the checkout with only the PHP runtime beside it @full',
  async () => {
    expect(Object.keys(locked[''].dependencies).filter((name) => !name.startsWith('@php-wasm/'))).toEqual([]);
    const { stdout } = await run('npm', ['pack', '--silent'], { cwd: project });
    await run('tar', ['xf', stdout.trim()], { cwd: project });
    await expectWorkingPackage(join(project, 'package'));
  },
);
