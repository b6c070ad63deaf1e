import { execFileSync } from 'node:child_process';
import { cp, mkdir, readdir, readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/testStore.ts';
import { shippedPath } from './paths.ts';

/** The built starter, with a program that says one word. */
async function startCopy() {
  const [root, home] = [await scratchFolder('copy'), await scratchFolder('home')];
  await mkdir(join(root, 'dist/chunks'), { recursive: true });
  for (const path of ['package.json', 'dist/cli.js']) await cp(shippedPath(path), join(root, path));
  const say = (word: string) => writeFile(join(root, 'dist/chunks/cli.cjs'), `process.stdout.write('${word}')`);
  const run = (TOOLROOM_HOME = home, ...flags: string[]) =>
    execFileSync(process.execPath, [...flags, join(root, 'dist/cli.js')], { env: { TOOLROOM_HOME }, encoding: 'utf8' });
  return { home, say, run };
}

test('kept code is used again, but never when it is damaged or its source has changed', async () => {
  const { home, say, run } = await startCopy();
  await say('one');
  expect(run()).toBe('one');
  const file = join(home, 'cache', (await readdir(join(home, 'cache')))[0], 'cli.cjs');
  const { mtimeMs } = await stat(file);
  expect([run(), (await stat(file)).mtimeMs]).toEqual(['one', mtimeMs]);

  await say('two');
  expect(run()).toBe('two');
  await writeFile(file, (await readFile(file, 'latin1')).replace('two', 'bad'), 'latin1');
  expect(run()).toBe('two');
  await writeFile(file, '');
  expect([run(), run(file)]).toEqual(['two', 'two']);
});

test("another version's code is removed once it is a month old", async () => {
  const { home, say, run } = await startCopy();
  for (const name of ['old', 'recent']) await mkdir(join(home, 'cache', name), { recursive: true });
  await utimes(join(home, 'cache/old'), 0, 0);
  await say('one');
  run();
  expect(await readdir(join(home, 'cache'))).toEqual([expect.stringMatching(/^\d+$/), 'recent']);
});

test("code is neither taken from another user's data folder nor put there", async () => {
  const { home, say, run } = await startCopy();
  await say('one');
  run();
  const file = join(home, 'cache', (await readdir(join(home, 'cache')))[0], 'cli.cjs');
  const altered = Buffer.from((await readFile(file, 'latin1')).replace('one', 'bad'), 'latin1');
  altered.writeUInt32LE(crc32(altered.subarray(4), crc32("process.stdout.write('one')")));
  await writeFile(file, altered);
  expect(run()).toBe('bad');

  expect(run(home, '--import=data:text/javascript,process.getuid=()=>4242')).toBe('one');
  expect(await readFile(file)).toEqual(altered);
});

test("Electron's binary gets neither compiled code nor V8 flags", async () => {
  const { home, say, run } = await startCopy();
  // This tag is a hash of V8's version and flags.
  const tag = "require('node:v8').cachedDataVersionTag()";
  await say(`' + ${tag} + '`);
  const plain = execFileSync(process.execPath, ['-p', tag], { env: {}, encoding: 'utf8' }).trim();

  expect(run(home, '--import=data:text/javascript,process.versions.electron="45"')).toBe(plain);
  expect(await readdir(home)).toEqual([]);
  expect(run()).not.toBe(plain);
});
