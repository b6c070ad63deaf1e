import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sandboxOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

const WHO = 'user_id group_id';

/** Name, columns after `id`, and rows. */
const TABLES: [string, string, string][] = [
  ['currency', 'multiplex division pos', '(1,1,0,1), (2,41.5,0,3), (3,4,1,2), (4,0,1,4)'],
  ['order_option', 'skey pos', "(5,'PAY',2), (6,'SHIP',1), (7,'NOTE',3)"],
  [
    'order_option_value',
    'option_id pos use_default modify_sum sum_curr_id',
    '(51,5,1,1,0,NULL), (52,5,2,0,0,NULL), (61,6,2,1,20,3), (62,6,1,0,0,NULL)',
  ],
  ['order_right', `value_id ${WHO}`, '(1,61,NULL,3), (2,62,9,NULL)'],
  ['order_option_right', `option_id ${WHO}`, '(1,5,8,NULL)'],
  ['order_store_option_right', `option_id ${WHO}`, '(1,5,0,0)'],
  ['order_option_block', 'value1_id value2_id message', "(1,62,52,'No')"],
  ['order_option_limit', 'option_id was_value_id set_value_id', '(2,5,51,52), (3,5,52,51)'],
  ['order_option_limit_right', `limit_id ${WHO}`, '(1,2,NULL,3)'],
  ['provider_group', 'pos', '(1,1), (2,0)'],
  ['provider', 'skey group_id pos', "(7,'A',1,2), (8,'B',1,1), (9,'',NULL,1)"],
  ['provider_stock', 'skey provider_id pos', "(1,'X',7,1), (2,'Y',8,1)"],
  ['disc_group', 'pos', '(1,1)'],
  ['disc_rate', 'group_id from_sum', '(1,1,100), (2,1,20)'],
  ['tax_area', 'absindex', '(1,1), (2,0)'],
  ['tax_rule', 'area_id rate_id', '(1,1,4), (2,1,NULL)'],
  ['tax_rate', 'group_id pos', '(4,1,1)'],
  ['brand_key', 'skey absindex', "(1,'LAND',0), (2,'',1), (3,'NOTE',2)"],
  ['brand_key_value', 'skey key_id name pos', "(1,'UA',1,'Ukraine',1), (2,'',1,'Poland',2)"],
  [
    'brand_key_set',
    'brand_id key_id value_id value_txt',
    "(1,9,1,2,''), (2,9,1,1,''), (3,9,2,NULL,'x'), (4,4,1,2,''), (5,4,3,0,'free')",
  ],
  ['key_value', 'key_code key_name value_txt pos', "(1,'K','9','Nine',1), (2,'K','3','Three',2), (3,'L','x','Ex',1)"],
  ['topic_right', `topic_id ${WHO} for_frame for_price`, '(1,20,8,NULL,1,0), (2,10,NULL,3,0,1), (3,30,NULL,4,1,0)'],
  ['web_inside', 'skey auth', "(1,'OPEN',0), (2,'MINE',1), (3,'SHUT',1)"],
  ['web_inside_right', `inside_id ${WHO}`, '(1,2,8,NULL), (2,3,9,NULL)'],
];

function typeOf(column: string) {
  if (/^multiplex$|_sum$/.test(column)) return 'DECIMAL(10,4)';
  return /^(skey|name|message|value_txt|key_code|key_name)$/.test(column) ? 'CHAR(32)' : 'INT UNSIGNED';
}

describe.each(['402', '520'] as const)('%s', (version) => {
  let shop: TestStore;
  let php: ReturnType<typeof sandboxOf>;
  beforeAll(async () => {
    shop = await startTestStore({ engine: 'MyISAM', version });
    php = sandboxOf(shop);
    for (const [name, columns, rows] of TABLES) {
      await shop.rows(
        `CREATE TABLE ms_${name} (id INT PRIMARY KEY, ${columns.split(' ').map((one) => `${one} ${typeOf(one)}`)})`,
      );
      await shop.rows(`INSERT INTO ms_${name} VALUES ${rows}`);
    }
    await shop.rows('INSERT INTO ms_user_group (id, pos) VALUES (3, 3), (4, 4)');
    await shop.rows('INSERT INTO ms_user (id, group_id, is_blocked) VALUES (8, 3, 0), (9, NULL, 0), (10, 3, 1)');
  });
  afterAll(() => shop.app.close());

  const PRICE = `$price = fn ($sum, $id) => round($sum * (array_column($m->SysCurrencies(), 'rate', 'id')[$id] ?? 1), 2);`;

  test('currencies are a list in order, each with its rate', async () => {
    expect(await php.value('return $m->SysCurrencies();')).toMatchObject([
      { id: 1, rate: 1 },
      { id: 3, rate: 0.25 },
      { id: 2, rate: 41.5, multiplex: '41.5000' },
      { id: 4, rate: 0 },
    ]);
    expect(await php.value(`${PRICE} return array_map(fn ($id) => $price(10, $id), [2, 3, 4, null, 0, 99]);`)).toEqual([
      415, 2.5, 0, 10, 10, 10,
    ]);
  });

  test("options nest their values, from which a blank order's total follows", async () => {
    expect(await php.value('return $m->SysOrderOptionValues();')).toMatchObject([
      { id: 6, value: [{ id: 62 }, { id: 61 }] },
      { id: 5, value: [{ id: 51, sum_curr_id: null }, { id: 52 }] },
      { id: 7, value: [] },
    ]);
    expect(
      await php.value(`${PRICE} $preset = array_map(fn ($option) => array_column($option['value'], null, 'use_default')[1] ?? null, $m->SysOrderOptionValues());
      return [array_map(fn ($value) => $value['id'] ?? null, $preset), 2 * $price(10, 2) + $price($preset[0]['modify_sum'], $preset[0]['sum_curr_id'])];`),
    ).toEqual([[61, 51, null], 835]);
  });

  test('rights on orders and options come from the rows of the user and the group', async () => {
    expect(
      await php.value(`return [$m->SysOrderRight(8), $m->SysOrderRight(8, 61), $m->SysOrderRight('8', '62'), $m->SysOrderRight(1),
      $m->SysOrderOptionRight(8), $m->SysOrderStoreOptionRight(8), $m->SysOrderStoreOptionRight(9), $m->SysOrderRight(10), $m->SysOrderRight(77, 61)];`),
    ).toEqual([{ 61: 61 }, true, false, true, { 5: 5 }, [], [], [], false]);
    for (const user of ['true', 'null', "'admin'", '-1'])
      await expect(php.value(`$m->SysOrderRight(${user});`)).rejects.toThrow('id of an employee');
  });

  test('blocks and limits say whom they bind, and a user names their groups', async () => {
    const [blocks, limits, users, groups] = await php.value(
      'return [$m->SysOrderOptionBlocks(), $m->SysOrderOptionLimits(), $m->SysUsers(), $m->SysUserGroups()];',
    );
    expect(blocks).toEqual([{ id: 1, value1_id: 62, value2_id: 52, message: 'No' }]);
    expect(limits).toMatchObject([
      { id: 2, right: [{ user_id: 0, group_id: 3 }] },
      { id: 3, right: [] },
    ]);
    expect(users.slice(1, 3).map(({ id, group_id, group }) => [id, group_id, group])).toEqual([
      [8, 3, version === '402' ? [3] : undefined],
      [9, 0, version === '402' ? [] : undefined],
    ]);
    expect(JSON.stringify(users)).not.toContain('pass_');
    expect(groups.map((group) => group.users)).toEqual([[1], [8, 10], []]);
  });

  test('no mode includes another, an open web module needs no grant, and a second group counts', async () => {
    if (version === '402') await shop.rows('UPDATE ms_user SET add_group_id = 4 WHERE id = 8');
    expect(
      await php.value(`return [$m->SysTopicRight(8), $m->SysTopicRight(8, 0, 'price'), $m->SysTopicRight(8, 10), $m->SysTopicRight(8, 0, 'ctrl'),
      $m->SysWebInRight(8), $m->SysWebInRight(10), $m->SysWebInRight(8, 'SHUT'), $m->SysInfoRight(8)];`),
    ).toEqual([
      { 20: 20, ...(version === '402' && { 30: 30 }) },
      { 10: 10 },
      false,
      [],
      { OPEN: 1, MINE: 2 },
      [],
      false,
      [],
    ]);
    await expect(php.value("$m->SysTopicRight(1, 1, 'edit');")).rejects.toThrow('frame, price, ctrl, browse');
  });

  test('lists nest to any depth, in their own order, and can be picked from', async () => {
    const [providers, discounts, taxes, stocks, flat, missing, absent] =
      await php.value(`$set = $m->SysProviderGroups();
      return [$set, $m->SysDiscGroups(), $m->SysTaxAreaRules(), $m->SysPickBranch($set, 'provider/stock', 'skey'), $m->SysPickFlat($set),
      $m->SysPickBranch($set, 'provider/shelf', '', 'none'), $m->SysLanguages()];`);
    expect(providers).toMatchObject([{ provider: [] }, { provider: [{ id: 8, stock: [{ id: 2 }] }, { id: 7 }] }]);
    expect(discounts).toMatchObject([{ rate: [{ id: 2 }, { id: 1 }] }]);
    expect(taxes).toMatchObject([{ id: 2, rule: [] }, { rule: [{ rate: [{ id: 4 }] }, { rate: [] }] }]);
    expect([Object.keys(stocks), flat, missing, absent]).toEqual([
      ['Y', 'X'],
      [
        { id: 2, pos: 0 },
        { id: 1, pos: 1 },
      ],
      'none',
      [],
    ]);
  });

  test('the maps go by code', async () => {
    expect(
      await php.value(`return [$m->SysEntityValues('brand'), $m->SysEntityValues('brand', 9), $m->SysEntityValues('brand', 5),
      count($m->SysEntityKeyValues('brand')[0]['value']), array_map('array_keys', $m->SysKeyValues()), $m->SysKeyValues('none'), $m->SysTableSkey('provider')];`),
    ).toEqual([
      { 9: { LAND: 'UA' }, 4: { LAND: 'Poland', NOTE: 'free' } },
      { LAND: 'UA' },
      [],
      2,
      { K: [9, 3], L: ['x'] },
      [],
      { A: 7, B: 8 },
    ]);
    await expect(php.value("$m->SysEntityValues('store');")).rejects.toThrow('name one of: advert, brand');
    await expect(php.value("$m->SysTableSkey('none');")).rejects.toThrow("doesn't exist");
  });

  test.each([true, false])('a directory is read once, until the call writes (rehearsed: %s)', async (rehearse) => {
    const outcome = await php.run(
      `for ($turn = 0; $turn < 50; $turn++) $before = $m->SysCurrencies();
      $m->SqlUpdate(0, '{DBNICK}_currency', ['id' => 1, 'multiplex' => 2], 'id');
      return ['result' => true, 'detail' => [$before[0]['rate'], $m->SysCurrencies()[0]['rate'], $m->SysCurrencies()[0]['id']]];`,
      { rehearse, inspect: true },
    );
    expect(outcome).toMatchObject({ detail: '[1,2,1]', inspection: { statements: { length: 3 } } });
  });
});
