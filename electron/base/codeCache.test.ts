import { execFileSync } from 'node:child_process';
import { cp, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/testStore.ts';
import { shippedPath } from './paths.ts';

test('kept code is used again, but never when it is damaged or its source has changed', async () => {
  const [root, home] = [await scratchFolder('copy'), await scratchFolder('home')];
  await mkdir(join(root, 'dist/chunks'), { recursive: true });
  for (const path of ['package.json', 'dist/cli.js']) await cp(shippedPath(path), join(root, path));
  const say = (word: string) => writeFile(join(root, 'dist/chunks/cli.cjs'), `process.stdout.write('${word}')`);
  const run = (TOOLROOM_HOME = home) =>
    execFileSync(process.execPath, [join(root, 'dist/cli.js')], { env: { TOOLROOM_HOME }, encoding: 'utf8' });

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
