import { readdir, readFile, stat, symlink } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;
let php: ReturnType<typeof sandboxOf>;

beforeAll(async () => {
  shop = await startTestStore({ config: { SHOP_TOKEN: "it's", MELBIS_TIME_ZONE: 'Asia/Kathmandu' } });
  php = sandboxOf(shop);
});
afterAll(() => shop.app.close());

function withSettings(changes: object) {
  const { settings } = shop.store;
  shop.store.settings = { ...settings, ...changes };
  onTestFinished(() => {
    shop.store.settings = settings;
  });
}

const running = () =>
  shop.rows(`SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'SELECT SLEEP%'`);

test('no call sees what another left behind', async () => {
  const unit = await php.add(`static $calls = 0;
    $seen = [++$calls, isset($GLOBALS['left']), getenv('LEFT'), glob('/tmp/*'), getcwd(), ini_get('precision'),
      $m->SqlSelectValue(0, "SELECT @left, @@group_concat_max_len = 77, (SELECT COUNT(*) FROM ms_user_group)", [null, 0, 0])];
    $GLOBALS['left'] = 1; putenv('LEFT=1'); file_put_contents('/tmp/left', 'x'); chdir('/tmp'); ini_set('precision', '3');
    $m->SqlQuery(0, 'CREATE TEMPORARY TABLE left_over (id INT)');
    $m->SqlQuery(0, 'SET @left = 1, group_concat_max_len = 77');
    $m->SqlBegin(0); $m->SqlInsert(0, '{DBNICK}_user_group', ['id' => 50]);
    return ['result' => true, 'detail' => $seen];`);
  for (let call = 0; call < 4; call++)
    expect(await shop.run(unit, 'CmdTry')).toMatchObject({ detail: '[1,false,false,[],"/store","14",[null,"0","1"]]' });
  expect(await readdir(join(shop.store.workFolder, 'scratch'))).toEqual([]);
});

test.each([
  ['SELECT @left := 1', 'SELECT @left'],
  ['SELECT 1 INTO @left', 'SELECT @left'],
  ["SELECT GET_LOCK('left', 0)", "SELECT RELEASE_LOCK('left')"],
  ['SELECT LAST_INSERT_ID(7)', 'SELECT NULLIF(LAST_INSERT_ID(), 0)'],
])('nothing stays of %s, though it is only a select', async (leaving, asking) => {
  await php.value(`$m->SqlQuery(0, "${leaving}");`);
  for (let call = 0; call < 3; call++) expect(await php.value(`return $m->SqlSelectValue(0, "${asking}");`)).toBeNull();
});

test('a module that switches databases does not switch the next', async () => {
  await php.value(`$m->SqlQuery(0, 'USE information_schema');`);
  for (let call = 0; call < 3; call++)
    expect(await php.value(`return $m->SqlSelectValue(0, 'SELECT DATABASE()');`)).toBe(shop.address.database);
});

test("the store's constants and time zone are there, and its credentials are not", async () => {
  expect(
    await php.value(`return [SHOP_TOKEN, MELBIS_DB_NICK, MELBIS_SCRIPT_BUILD, defined('MELBIS_DB_USER_PASS'), getenv('TOOLROOM_TEST_DATABASE'),
    $m->DateTime('@0'), $m->DateTime('2026-03-01 -1 day', 'd.m'), $m->SqlSelectValue(0, 'SELECT FROM_UNIXTIME(1800000000)')];`),
  ).toEqual(["it's", 'ms', '402', false, false, '1970-01-01 05:30:00', '28.02', '2027-01-15 13:45:00']);
});

test.each([
  [`file_get_contents(__DIR__ . '/../config.json');`, 'a module may read units/'],
  [`file_get_contents('/etc/hostname');`, 'a module may read units/'],
  [`file_put_contents(__FILE__, '');`, 'Read-only file system'],
  ['unlink(__FILE__);', 'Read-only file system'],
  [`file_put_contents(__DIR__ . '/../index.php', '');`, 'Read-only file system'],
  [`file_put_contents('/shim/main.php', '');`, 'a module may read units/'],
  [`shell_exec('true');`, 'shell_exec() is not available: a module cannot start other programs'],
  ['`true`;', 'cannot start other programs'],
  [`$m->SqlSelect(0, "SELECT LOAD_FILE('config.json')");`, "cannot reach the database server's files"],
])('%s is refused in words', async (body, words) => {
  expect(wordsOf(await php.run(body))).toContain(words);
});

test('a link in files/ does not lead out', async () => {
  await symlink(join(shop.folder, 'config.json'), join(shop.store.filesFolder, 'absolute'));
  await symlink('../config.json', join(shop.store.filesFolder, 'relative'));
  expect(
    await php.value(
      `return [@file_get_contents('/store/files/absolute'), @file_get_contents('/store/files/relative')];`,
    ),
  ).toEqual([false, false]);
});

test('a module gets no socket, even to a server on this computer', async () => {
  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const { port } = server.address() as { port: number };
  for (const body of [`fsockopen('127.0.0.1', ${port});`, `new \\PDO('mysql:host=127.0.0.1;port=${port}');`]) {
    expect(wordsOf(await php.run(body))).toContain('a module reaches the network only with curl');
  }
  for (const body of [
    `stream_wrapper_restore('http'); file_get_contents('http://127.0.0.1:${port}/');`,
    `file_get_contents('ftp://127.0.0.1:${port}/');`,
    `include 'http://127.0.0.1:${port}/';`,
  ])
    expect(wordsOf(await php.run(body))).toMatch(/Failed to open|connect|disabled|getaddrinfo/);
  expect(connections).toBe(0);
});

test('a module works with folders and pictures in files/', async () => {
  const listed = await php.value(`$dir = __DIR__ . '/../files/a/b'; mkdir($dir, 0777, true);
    imagepng(imagecreatetruecolor(3, 2), "$dir/x.png"); rename("$dir/x.png", "$dir/y.png"); copy("$dir/y.png", "$dir/z.png"); unlink("$dir/z.png");
    file_put_contents("$dir/log", 'one'); file_put_contents("$dir/log", 'two', FILE_APPEND);
    return [scandir($dir), getimagesize("$dir/y.png")[0], (string) simplexml_load_string('<a b="c"/>')['b']];`);
  expect(listed).toEqual([['.', '..', 'log', 'y.png'], 3, 'c']);
  expect(await readFile(join(shop.store.filesFolder, 'a/b/log'), 'utf8')).toBe('onetwo');
  expect((await stat(join(shop.store.filesFolder, 'a/b/log'))).mode & 0o113).toBe(0);
});

test.each([
  ['while (true);', 'time limit of 1.5 s'],
  [`$m->SqlSelect(0, 'SELECT SLEEP(60)');`, 'time limit of 1.5 s'],
  ['exit;', 'exit or die'],
  [`for ($a = []; ; ) $a[] = str_repeat('x', 1 << 20);`, 'memory limit'],
  [`ini_set('memory_limit', '-1'); for ($a = []; ; ) $a[] = str_repeat('x', 1 << 24);`, /memory|broke down/],
  ['$f = function () use (&$f) { return array_map($f, [1]); }; $f();', /stack|broke down|memory/],
])('%s ends the call, frees its locks and leaves the next call working', async (body, words) => {
  withSettings(String(words).includes('time') ? { timeLimitSeconds: 1.5 } : { memoryLimitMb: 32 });
  expect(wordsOf(await php.run(`$m->SqlTableLock(0, ['brand'], $userId); ${body}`))).toMatch(words);
  expect(await shop.rows('SELECT * FROM ms_oper_block')).toEqual([]);
  await expect.poll(running).toEqual([]);
  expect(await php.value(`return $m->SqlTableLock(0, 'brand', 1, 1);`)).toBe(true);
});

test('a slow call holds up no other, and cancelling it stops its query', async () => {
  const cancel = new AbortController();
  const unit = await php.add(`$m->SqlSelect(0, 'SELECT SLEEP(60)');`);
  const slow = shop.owner.call('tools.run', { unit, command: 'CmdTry' }, { signal: cancel.signal });
  await expect.poll(running, { timeout: 20_000 }).toHaveLength(1);

  expect(await php.value('return 1;')).toBe(1);
  expect(await running()).toHaveLength(1);
  cancel.abort();
  expect(await slow).toMatchObject({ verdict: 'cancelled' });
  await expect.poll(running).toEqual([]);
});

test('MELBIS() works inside callbacks and destructors', async () => {
  expect(
    await php.value(`$GLOBALS['last'] = new class { function __destruct() { MELBIS()->SqlInsert(0, '{DBNICK}_user_group', ['id' => 60]); } };
    $list = [2, 1]; usort($list, fn ($a, $b) => $m->SqlSelectValue(0, 'SELECT :A - :B', 0, ['a' => $a, 'b' => $b])); usleep(1000); return $list;`),
  ).toEqual([1, 2]);
  expect(await shop.rows('SELECT id FROM ms_user_group WHERE id = 60')).toHaveLength(1);
});

test('after the database drops its idle connections the next call works, and writes once', async () => {
  const unit = await php.add(
    `$m->SqlQuery(0, 'UPDATE ms_user_group SET pos = pos + 1 WHERE id = 1'); return ['result' => true];`,
  );
  await shop.run(unit, 'CmdTry');
  const other = await shop.db.hold();
  const idle = () =>
    other.rows<{ id: string }>({
      parts: ['SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()'],
      values: [],
    });
  // A spare connection may still be opening, so one round of kills is not always enough.
  const killAll = async () => {
    for (const { id } of await idle()) await other.run({ parts: [`KILL ${id}`], values: [] }).catch(() => {});
    return idle();
  };
  await expect.poll(killAll).toEqual([]);
  other.release();

  expect(await shop.run(unit, 'CmdTry')).toMatchObject({ result: true });
  expect(await shop.rows('SELECT pos FROM ms_user_group WHERE id = 1')).toEqual([{ pos: 3 }]);
});

test('one worker outlasts the descriptors that each request leaks', async () => {
  for (let request = 0; request < 2100; request++) {
    const access = { scratch: '', hasUnsaved: false, files: 'read' } as const;
    const { end } = await shop.app.php.run({
      frames: ['{"function":"none","units":[],"fields":{},"structures":[]}'],
      access,
      answer: () => Promise.reject(),
    });
    expect(end.kind).toBe('no_function');
  }
});

test('the after-write command gets the tables that a call changed, and its failure is told', async () => {
  withSettings({ afterWrite: `"${process.execPath}" -e "fs.appendFileSync('marks', process.argv.slice(1) + ';')"` });
  const write = `$m->SqlQuery(0, 'UPDATE ms_oper SET name = name'); $m->SqlQuery(0, 'CREATE TEMPORARY TABLE ms_t SELECT 1 AS id'); $m->SqlQuery(0, 'DELETE FROM ms_t');
    $m->SqlInsert(0, '{DBNICK}_user_group', ['id' => $m->SqlGenId('user_group')]); $m->SqlTableChange(0, ['{DBNICK}_brand', 'x; touch y']); return ['result' => true];`;
  await php.run(write, { rehearse: true });
  await php.run(`return ['result' => true];`);
  expect((await php.run(write)).changedTables).toContain('user_group');
  expect(await readFile(join(shop.folder, 'marks'), 'utf8')).toBe('user_group,brand;');

  shop.store.settings.afterWrite = 'no-such-program-here';
  expect(await php.run(write)).toMatchObject({
    result: true,
    afterWriteError: expect.stringContaining('after-write command failed'),
  });
});
