import { generateKeyPairSync, sign } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { melbisMethods } from '../../../shared/units/melbisMethods.ts';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;
let php: ReturnType<typeof sandboxOf>;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  php = sandboxOf(shop);
  await shop.addTables({
    item: 'id INT PRIMARY KEY, kind INT, price INT, `key` CHAR(9)',
    self_key_value: 'id INT PRIMARY KEY, code CHAR(9), value_txt TEXT',
  });
  await shop.rows("INSERT INTO ms_item VALUES (1, 7, 30, 'c'), (2, 7, 10, 'a'), (3, 8, 20, NULL), (4, 8, 40, 'b')");
  await shop.rows("INSERT INTO ms_self_key_value VALUES (1, 'PHONE', '555')");
});
afterAll(() => shop.app.close());

test("every listed method is there, and only a storefront's own are not supported", async () => {
  const names = JSON.stringify([...Object.keys(melbisMethods), 'TplAssign', 'SqlSelct']);
  const missing = await php.value(`$missing = [];
    foreach (${names} as $name) try { $m->$name(); } catch (\\Throwable $error) {
      if (preg_match('/has no method|not supported/', $error->getMessage())) $missing[] = $error->getMessage();
    }
    return $missing;`);
  expect(missing).toEqual([expect.stringMatching(/TplAssign .* not supported/), expect.stringContaining('SqlSelect')]);
});

test('a command is given four arguments', async () => {
  expect(await php.run("return ['result' => true, 'detail' => func_get_args()];")).toMatchObject({
    detail: '[1,[],1,null]',
  });
});

test('a read gives a result to walk through, and a write its count', async () => {
  expect(
    await php.value(`$q = $m->SqlQuery(0, 'SELECT id, price FROM {DBNICK}_item WHERE kind = :KIND ORDER BY id', ['kind' => 7]);
    return [$m->SqlNumRows($q), $m->SqlFetchHash($q), $m->SqlFetchRow($q), $m->SqlFetchHash($q), $m->SqlDataSeek($q, 1), $m->SqlFetchRow($q), $m->SqlDataSeek($q, 2),
      $m->SqlNumRows($m->SqlQuery(0, 'SELECT 1 FROM DUAL WHERE FALSE')), $m->SqlQuery(0, 'DO 1')];`),
  ).toEqual([2, { id: '1', price: '30' }, ['2', '10'], null, true, ['2', '10'], false, 0, 0]);
});

test('a row by position keeps the columns that share a name', async () => {
  expect(await php.value("return $m->SqlFetchRow($m->SqlQuery(0, 'SELECT 1 AS id, 2 AS id'));")).toEqual(['1', '2']);
});

test('a page is cut by PHP or by the database, and counts every row', async () => {
  const [limited, paged, byDistance, byWord] =
    await php.value(`$sql = 'SELECT s.id, s.price, s.key FROM {DBNICK}_item s WHERE s.id < :TOP ORDER BY s.id; -- all';
    $page = fn ($order, ...$cut) => $m->SqlSelectPage(0, $sql, $order, ...$cut, ...[['top' => 5, 'near' => 22]]);
    $ids = fn ($page) => ['rows' => array_column($page['rows'], 'id')] + $page;
    return array_map($ids, [$m->SqlSelectLimit(0, 'SELECT id FROM ms_item ORDER BY id', 3, 2), $page(['s.price' => 'DESC'], 1, 2),
      $page(['ABS(s.price - :NEAR)' => 'asc', 'id' => 'asc'], 0, 2), $page(['key' => 'desc'], 0, 1)]);`);
  expect(limited).toEqual({ total: 4, offset: 3, limit: 2, rows: ['4'] });
  expect(paged).toEqual({ total: 4, offset: 1, limit: 2, rows: ['1', '3'] });
  expect([byDistance.rows, byWord.rows]).toEqual([['3', '1'], ['1']]);
});

test.each([
  ["['id, price' => 'asc']", 'cannot be sorted by'],
  ["['(SELECT 1)' => 'asc']", 'cannot be sorted by'],
  ["['id -- ' => 'asc']", 'cannot be sorted by'],
  ["['id' => 'up']", 'asc or desc'],
])('the order %s is refused', async (order, words) => {
  await expect(php.value(`$m->SqlSelectPage(0, 'SELECT id, price FROM ms_item', ${order}, 0, 1);`)).rejects.toThrow(
    words,
  );
});

test('an enumerated statement runs once for its set of ids', async () => {
  const outcome = await php.run(
    `$m->EnumSet('kinds', [7, '8']); $m->EnumSet('kinds', [9]);
    $sql = fn ($id) => 'SELECT price, kind FROM ms_item WHERE kind IN (' . $m->EnumGet('kinds', $id) . ') ORDER BY id';
    return ['result' => true, 'detail' => [$m->EnumGet('kinds', 9), $m->EnumGet('kinds', 5), count($m->SqlSelectEnum(0, $sql(7), 'kind', 7)),
      $m->SqlSelectEnumFlat(0, $sql(8), 'kind', '8'), $m->SqlSelectEnumValue(0, $sql(8), 0, 'kind', 8), $m->SqlSelectEnumValue(0, $sql(8), [1, 2], 'kind', 6)]];`,
    { inspect: true },
  );
  expect(outcome).toMatchObject({
    detail: '["9","5",2,{"price":"20","kind":"8"},"20",[1,2]]',
    inspection: { statements: { length: 1 } },
  });
});

test('a transaction is known while it is open, and does not nest', async () => {
  expect(
    await php.value(`$m->SqlBegin(0); $open = $m->SqlTransactionActive(); $m->SqlRollback(0); $m->SqlLastInsertId(41);
    return [$open, $m->SqlTransactionActive(), $m->SqlLastInsertId()];`),
  ).toEqual([true, false, 41]);
  await expect(php.value('$m->SqlBegin(0); $m->SqlBegin(0);')).rejects.toThrow('open already');
});

test('tables with free space are optimized', async () => {
  await shop.rows('DELETE FROM ms_item WHERE id = 2');
  expect((await php.value('return $m->SqlTableOptimize(0);')).item).toMatchObject([
    { Op: 'optimize' },
    { Op: 'analyze' },
  ]);
});

test('a module loads and runs another as that module', async () => {
  await shop.writeUnit(
    'acme_inc_who.php',
    '<?php namespace ACME_INC_WHO; function Who() { return MELBIS()->UnitName(); }',
  );
  await shop.writeUnit(
    'acme_page.php',
    `<?php namespace ACME_PAGE;
    function Main($a) { return [\\ACME_INC_WHO\\Who(), MELBIS()->UnitFunc('Twice', $a)]; } function Twice($a) { return 2 * $a; }`,
  );
  await shop.writeUnit(
    'acme_page.json',
    '\uFEFF{"includes": "acme_inc_who.php=1|acme_inc_gone.php=0", "entry_point": "1", "parameters": "id: int, key: str"}',
  );
  expect(
    await php.value(`return [$m->UnitRun('acme_page', 'ACME_PAGE\\Main', 4), \\ACME_INC_WHO\\Who() === strtolower(__NAMESPACE__), $m->UnitParam()['acme_page'],
      $m->UnitExists('acme_page', true), $m->UnitExists('acme_inc_who.php'), $m->UnitExists('acme_inc_who', true), $m->UnitExists('../config')];`),
  ).toEqual([['acme_page', 8], true, ['id: int', 'key: str'], true, true, false, false]);
  await expect(php.value("$m->UnitInc('acme_inc_gone');")).rejects.toThrow(
    'Module not found! [units/acme_inc_gone.php]',
  );
  await expect(php.value("$m->UnitFunc('Gone');")).rejects.toThrow('there is neither');
});

test('paths, times and constants', async () => {
  expect(
    await php.value(`$m->DefineSelfConst(); $m->DefineSelfConst();
    return [$m->FilePath('2026-01-05 09:00:59', 'a.jpg'), $m->FilePath(null), round($m->RunTime($m->RunTime() - 3600) / 3600), PHONE, $m->DebugState()];`),
  ).toEqual(['files/2026/01_05/09_00/a.jpg', 'templates/default/', 1, '555', false]);
  await expect(php.value("$m->Halt(__FILE__, 'Broken', 'badly');")).rejects.toThrow('Broken: badly');
});

test('a password or a fresh signature names an active user, and anything else nobody', async () => {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  await shop.rows("ALTER TABLE ms_user ADD pass_key CHAR(44) NOT NULL DEFAULT ''");
  const pass_key = Buffer.from(String(publicKey.export({ format: 'jwk' }).x), 'base64url').toString('base64');
  const id = await shop.addUser('clerk', [], { pass_code: 'ab12', pass_key });
  await shop.addUser('former', [], { pass_code: 'ab12', pass_key, is_blocked: 1 });
  const signed = (login: string, minutesAgo: number, signer = login) => {
    const stamp = new Date(Date.now() - minutesAgo * 60_000).toISOString().slice(0, 19).replace('T', ' ');
    return `$m->SysUserSignCheck('${login}', '${stamp}', '${sign(null, Buffer.from(`${signer}|${stamp}|WEB`), privateKey).toString('base64')}')`;
  };
  expect(
    await php.value(`return [$m->SysUserLoginCheck('clerk', 'ab12'), ${signed('clerk', 1)},
      $m->SysUserLoginCheck('clerk', 'x'), $m->SysUserLoginCheck('former', 'ab12'), $m->SysUserLoginCheck('admin', ''),
      ${signed('clerk', 11)}, ${signed('former', 1)}, ${signed('clerk', 1, 'other')}, ${signed('admin', 1)}, $m->SysUserSignCheck('clerk', 'x', '')];`),
  ).toEqual([id, id, 0, 0, 0, 0, 0, 0, 0, 0]);
});

test("the shop's packages are loaded and read-only, and a broken one stops no tool", async () => {
  const autoload = join(shop.folder, 'vendor/autoload.php');
  await mkdir(join(shop.folder, 'vendor'));
  await writeFile(autoload, '<?php function acme_vat() { return 20; }');
  expect(await php.value("return [acme_vat(), @file_put_contents('vendor/new.php', 'x')];")).toEqual([20, false]);
  await writeFile(autoload, "<?php require __DIR__ . '/../src/helpers.php';");
  expect(await php.run("return ['result' => true];", { inspect: true })).toMatchObject({
    result: true,
    inspection: { printed: expect.stringContaining('vendor/autoload.php failed') },
  });
});
