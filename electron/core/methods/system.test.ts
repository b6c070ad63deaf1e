import { afterAll, beforeAll, expect, test } from 'vitest';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;
let php: ReturnType<typeof sandboxOf>;

const ID = 'id INT UNSIGNED PRIMARY KEY';

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM', version: '520' });
  php = sandboxOf(shop);
  await shop.addTables({
    topic: `${ID}, name CHAR(9) NOT NULL DEFAULT '', tindex INT UNSIGNED, tlevel INT UNSIGNED, absindex INT UNSIGNED`,
    topic_right: `${ID}, topic_id INT, user_id INT, group_id INT, for_price TINYINT`,
    key_value: `${ID}, key_code CHAR(9), key_name CHAR(9), value_txt TEXT, pos INT`,
    currency: `${ID}, pos INT`,
    info: ID,
    info_value: `${ID}, info_id INT`,
    store_info: 'info_id INT, value_id INT',
    files_info_value: `${ID}, elem_id INT`,
    store: `${ID}, price_curr_id INT, pprice_curr_id INT NOT NULL DEFAULT 0`,
    orders: `${ID}, sum_curr_id INT, info_id INT`,
  });
});
afterAll(() => shop.app.close());

test('operation rights are read for the user and the group, and the owner has all', async () => {
  const group = await shop.insert('user_group', {});
  const clerk = await shop.addUser('clerk', ['PUT_BRAND'], { group_id: group });
  const former = await shop.addUser('former', ['PUT_BRAND'], { is_blocked: 1 });
  await shop.insert('oper_right', { oper_id: 1, group_id: group });
  expect(
    await php.value(`return [$m->SysOperRight(1), $m->SysOperRight(1, 'ANY'), $m->SysOperRight(${clerk}, 'PUT_BRAND'), $m->SysOperRight(${clerk}, 'PUT_USERS'),
    $m->SysOperRight(${clerk}), $m->SysOperRight(${former}, 'PUT_BRAND'), $m->SysOperRight(${former}), $m->SysOperations()[0]['command']];`),
  ).toEqual([
    true,
    true,
    true,
    false,
    { PUT_BRAND: expect.any(Number), GET_AGENT_OPTION: 1 },
    false,
    [],
    'GET_AGENT_OPTION',
  ]);
  await expect(php.value('$m->SysOperRight(0);')).rejects.toThrow('id of an employee');
});

test('user settings are open by the right on their group', async () => {
  await shop.addTables({
    self_key_value: `${ID}, key_id INT, code CHAR(9), value_txt TEXT, pos INT`,
    self_key_right: `${ID}, key_id INT, user_id INT, group_id INT`,
  });
  await shop.rows("INSERT INTO ms_self_key_value VALUES (4, 1, 'PHONE', '', 1), (5, 2, 'TAX', '20', 1)");
  const clerk = await shop.addUser('setter', []);
  const master = await shop.addUser('master', ['PUT_KEY_VALUE', 'PUT_ORDER_OPTION']);
  await shop.insert('self_key_right', { key_id: 1, user_id: clerk });
  expect(
    await php.value(`$set = fn ($code) => $m->SysSelfKeyModify(${clerk}, $code, '555');
    return [$m->SysSelfKeyRight(${clerk}), $m->SysSelfKeyRight(${clerk}, 'TAX'), $m->SysSelfKeyRight(${master}), $m->SysOrderRight(${master}, 3),
    $set('PHONE'), $set('TAX'), $set('NONE'), array_column($m->SysSelfKeyValues(), 'value_txt')];`),
  ).toEqual([{ PHONE: 4 }, false, true, true, 'ACCEPT', 'DENIED', 'ABSENT', ['555', '20']]);
});

test("a bare name that begins like the store's prefix is taken whole, and only a line is logged as one", async () => {
  await shop.rows("INSERT INTO ms_generator VALUES ('ms_info', 700)");
  const outcome = await php.run(
    `$m->SqlQuery(9, 'DO :0 + :1', [1, 2]); $m->SysOperRight(77); return ['result' => true, 'detail' => [$m->SqlGenId('ms_info')]];`,
    { inspect: true },
  );
  expect(outcome).toMatchObject({
    detail: '[701]',
    inspection: { statements: [{ line: 9 }, { line: 0 }, { line: 0 }] },
  });
});

test('lists of the store keep their order, and carry no passwords', async () => {
  await shop.rows('INSERT INTO ms_currency VALUES (1, 2), (2, 1)');
  await shop.rows(
    "INSERT INTO ms_key_value VALUES (1, 'K', '9', 'Nine', 1), (2, 'K', '3', 'Three', 2), (3, 'K', 'k', 'Key', 7), (4, 'L', 'x', '', 1)",
  );
  expect(
    await php.value(`return [array_column($m->SysCurrencies(), 'id'), array_values($m->SysKeyValues('K')), array_keys($m->SysUsers()[0]), $m->SysFileEntities(),
    array_keys($m->SysTableColumns('currency')), $m->SysTableColumns('topic')['name'], $m->SysTableColumns('none')];`),
  ).toEqual([
    [2, 1],
    ['Nine', 'Three', 'Key'],
    ['id', 'group_id', 'login', 'name', 'params', 'is_blocked'],
    ['info_value'],
    ['id', 'pos'],
    'char(9)',
    [],
  ]);
});

test('a list is reordered within its scope, and a foreign id aborts', async () => {
  const scope = `['key_code' => 'K']`;
  expect(
    await php.value(
      `return [$m->SysPosOrder('key_value', [3], ${scope}), $m->SysPosShift('key_value', 1, true, ${scope}), $m->SysPosShift('key_value', 3, false, ${scope})];`,
    ),
  ).toEqual([3, true, false]);
  await expect(php.value(`$m->SysPosOrder('key_value', [1, 4], ${scope});`)).rejects.toThrow('No row [4]');
  expect((await shop.rows('SELECT pos FROM ms_key_value ORDER BY id')).map(({ pos }) => pos)).toEqual([3, 2, 1, 1]);

  await php.value(`$m->SysPosOrder('key_value', [2 => 1, 1 => 2, 0 => 3], ${scope});`);
  expect((await shop.rows('SELECT pos FROM ms_key_value ORDER BY id')).map(({ pos }) => pos)).toEqual([1, 2, 3, 1]);
});

test("tree methods answer as documented, and a child gets its parent's rights", async () => {
  await shop.insert('topic_right', { topic_id: 1, group_id: 4, for_price: 1 });
  expect(
    await php.value(`return [$m->SysTreeAdd('topic'), $m->SysTreeAdd('topic', 1), $m->SysTreeAdd('topic', 99), $m->SysTreeAdd('topic'), $m->SysTreeRightCopy('topic', 1, 2), $m->SysTreeRightCopy('info', 1, 2),
    $m->SysTreeMove('topic', 1, 2), $m->SysTreeShift('topic', 1), $m->SysTreeShift('topic', 1, true), $m->SysTreeMove('topic', 1, 3), $m->SysTreeDelete('topic', 1), $m->SysTreeDelete('topic', 2),
    $m->SqlQuery(0, "INSERT INTO ms_topic VALUES (7, '', 8, 1, 1), (8, '', 7, 1, 2), (9, '', 3, 5, 5)"), $m->SysTreeRepair('topic')];`),
  ).toEqual([1, 2, 0, 3, 1, 0, false, false, true, true, 2, 0, 3, { gone: 2, moved: 1 }]);
  expect(await shop.rows('SELECT * FROM ms_topic_right WHERE topic_id = 2')).toEqual([
    { id: 2, topic_id: 2, user_id: null, group_id: 4, for_price: 1 },
  ]);
});

test('locks are all or nothing, busy for their owner too, and never free a window', async () => {
  await shop.rows("INSERT INTO ms_oper_block VALUES ('store', 1, 1, '2026-01-05 09:00:00', 1)");
  expect(
    await php.value(`return [$m->SqlTableLock(0, ['{DBNICK}_brand', '{DBNICK}_store'], 1, 2, 1), $m->SqlTableLock(0, '{DBNICK}_brand', 1), $m->SqlTableLock(0, ['brand'], 1, 1),
    $m->SqlTableHeld(0, ['brand'], 1), $m->SqlTableHeld(0, ['brand'], 2), $m->SqlTableHeld(0, ['store'], 1), $m->SqlSelectValue(0, 'SELECT table_name FROM ms_oper_block WHERE oper_id IS NULL'),
    $m->SqlTableUnlock(0, ['brand'], 2), $m->SqlTableUnlock(0, ['brand', 'store'], 1)];`),
  ).toEqual([false, true, false, true, false, false, 'brand', 0, 1]);
  expect(await shop.rows('SELECT table_name FROM ms_oper_block')).toEqual([{ table_name: 'store' }]);
  await shop.rows('DELETE FROM ms_oper_block');
});

test("a workspace's lock outlasts a call that answers, and not one that crashes", async () => {
  const take = `$m->SqlTableLock(0, ['{DBNICK}_u_store', '{DBNICK}_store'], 1);`;
  await expect(php.value(`${take} throw new \\Exception('lost');`)).rejects.toThrow('lost');
  expect(await shop.rows('SELECT * FROM ms_oper_block')).toEqual([]);
  await php.value(take);
  expect(
    await php.value(`$held = fn ($table) => $m->SqlTableHeld(0, [$table], 1);
    return [$held('store'), $held('u_store'), $m->SqlTableUnlock(0, 'u_store', 1), $held('u_store')];`),
  ).toEqual([false, true, 1, false]);
});

test('hard links are counted once and swept down the chain, sparing empty keys and look-alikes', async () => {
  await shop.rows('INSERT INTO ms_info VALUES (1), (2)');
  await shop.rows('INSERT INTO ms_info_value VALUES (10, 1), (20, 2)');
  await shop.rows('INSERT INTO ms_store_info VALUES (1, 10), (1, NULL), (2, 20), (2, 0), (2, NULL)');
  await shop.rows('INSERT INTO ms_files_info_value VALUES (1, 10), (2, 20)');
  await shop.rows('INSERT INTO ms_orders VALUES (1, 2, 1)');
  const [links, count, left, swept] = await php.value(
    `return [$m->SysDepends('info'), $m->SysDependCount('info', [1, 0]), $m->SysRelateCount('info', 1), $m->SqlDelete(0, 'ms_info', 'id', 1) ? $m->SysDependSweep('info') : 0];`,
  );

  expect(links).toEqual(
    ['info_value', 'store_info'].map((table) => ({ main: 'info', table, key: 'info_id', nullable: false })),
  );
  expect(count).toEqual({ info_value: 1, store_info: 2, files_info_value: 1 });
  expect(left).toEqual({ 'orders.info_id (never cleared)': 1 });
  expect(swept.map(({ table, gone, busy }) => [table, gone, busy])).toEqual([
    ['info_value', 1, false],
    ['store_info', 2, false],
    ['store_info', 0, false],
    ['files_info_value', 1, false],
  ]);
  expect(
    [await shop.rows('SELECT * FROM ms_store_info'), await shop.rows('SELECT * FROM ms_orders')].map(
      (rows) => rows.length,
    ),
  ).toEqual([3, 1]);
});

test('soft links are cleared only by their own sweep, which skips a busy table', async () => {
  await shop.rows('INSERT INTO ms_store VALUES (1, 2, 2), (2, 1, 0)');
  const [count, links, busy, cleared] =
    await php.value(`$count = $m->SysRelateCount('currency', [2]); $m->SqlDelete(0, 'ms_currency', 'id', 2); $m->SysDependSweep('currency');
    $m->SqlTableLock(0, 'store'); $busy = $m->SysRelateSweep('currency', 1); $m->SqlTableUnlock(0, 'store');
    return [$count, count($m->SysRelates('currency')), array_column($busy, 'busy'), array_column($m->SysRelateSweep('currency'), 'cleared')];`);
  expect([count, links, busy, cleared]).toEqual([
    { store: 2, 'orders.sum_curr_id (never cleared)': 1 },
    2,
    [true, true],
    [1, 1],
  ]);
  expect(await shop.rows('SELECT * FROM ms_store ORDER BY id')).toEqual([
    { id: 1, price_curr_id: null, pprice_curr_id: 0 },
    { id: 2, price_curr_id: 1, pprice_curr_id: 0 },
  ]);
});

test('a foreign key is a link, and a declared link lasts for one call', async () => {
  await shop.rows('CREATE TABLE ms_bin (id INT PRIMARY KEY) ENGINE = InnoDB');
  await shop.rows(
    'CREATE TABLE ms_slot (id INT PRIMARY KEY, holder INT, FOREIGN KEY (holder) REFERENCES ms_bin (id) ON DELETE CASCADE) ENGINE = InnoDB',
  );
  const tables = `return array_column($m->SysDepends('bin'), 'table');`;
  expect(await php.value(`$m->SysDependAdd('bin', 'orders', 'info_id', true); ${tables}`)).toEqual(['slot', 'orders']);
  expect(await php.value(tables)).toEqual(['slot']);
});
