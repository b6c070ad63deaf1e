import { spawnSync } from 'node:child_process';
import { mkdir, readdir, utimes } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { PhpPool } from './pool.ts';
import { Scratch } from './scratch.ts';

const shop = await startTestStore();
const php = sandboxOf(shop);
afterAll(() => shop.app.close());

test("PHP is the shop's own version, and rounds as it does", async () => {
  expect(await php.value('return [PHP_MAJOR_VERSION, PHP_MINOR_VERSION, round(19.11 * 41.5, 2)];')).toEqual([
    8, 3, 793.07,
  ]);
});

test.each([
  ['/tmp', '/tmp'],
  ['files', 'files/'],
])('a call that overfills %s fails, even if it ignores the failed write', async (folder, name) => {
  const fill = `$file = fopen('${folder}/big', 'w'); ftruncate($file, 511 << 20); fseek($file, 0, SEEK_END);`;
  const outcome = await php.run(`${fill} @fwrite($file, str_repeat('x', 2 << 20)); return ['result' => true];`, {
    rehearse: true,
  });
  expect(outcome.kind).toBe('crash');
  expect(wordsOf(outcome)).toContain(`at most 512 MB in ${name}`);
});

test('what a call removes from /tmp makes room again', async () => {
  const once =
    "$file = fopen('/tmp/big', 'w'); $made += ftruncate($file, 400 << 20); fclose($file); unlink('/tmp/big');";
  expect(await php.value(`$made = 0; ${once} ${once} return $made;`)).toBe(2);
});

test("opening a store sweeps dead processes' scratch folders, and no live one's", async () => {
  const { path } = new Scratch(shop.store);
  const ownedBy = (pid) => basename(path).replace(`-${process.pid}-`, `-${pid}-`);
  const live = [basename(path), ownedBy(process.ppid), 'elsewhere-1-new'];
  const dead = [ownedBy(spawnSync(process.execPath, ['-v']).pid), 'elsewhere-1-old'];
  for (const name of [...live, ...dead]) await mkdir(join(dirname(path), name, 'tmp'), { recursive: true });
  await utimes(join(dirname(path), 'elsewhere-1-old'), 1, 1);

  await new PhpPool(shop.store).close();

  expect((await readdir(dirname(path))).sort()).toEqual(live.sort());
});
