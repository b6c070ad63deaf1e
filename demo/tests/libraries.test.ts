import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { columnTypes, treeColumns } from '../../electron/core/schema/coreTables.ts';
import { answerOf, type DemoStore, photoOf, STORE_KINDS, startDemoStore } from '../../electron/testing/demoStore.ts';
import { FULL } from '../../electron/testing/full.ts';

const { id, reference, count, flag, chars } = columnTypes;
const refusal = (words: string) => ({ result: false, message: expect.stringContaining(words) });

/** Calls any library function, as a store's own module would. */
const PROBE = String.raw`
function CmdCall($mUserId, $mParam) {
  $value = ('MELBIS_INC_AGENT_' . $mParam['name'])(...$mParam['args']);
  return ['result' => true, 'message' => '', 'detail' => ['value' => $value]];
}
function CmdKeepFirst($mUserId, $mParam) {
  [$kept, $dropped] = $mParam['files'];
  \MELBIS_INC_AGENT_FILE\FileDrop('store', $dropped['id'], $dropped['disk']);
  return ['result' => true, 'message' => '', 'detail' => ['left' => file_exists($dropped['disk'])], 'files' => [$kept['id']]];
}`;

const SCHEMA = {
  store: {
    id: 'PK.int',
    name: 'str',
    price: 'float',
    brand_id: 'int',
    no_visible: 'bool',
    create_time: 'datetime',
    absent: 'str',
  },
  topic_store: { store_id: 'FK.int', topic_id: 'int' },
  store_absent: { store_id: 'FK.int' },
};

describe.each(STORE_KINDS)('$engine, $version', (kind) => {
  let shop: DemoStore;
  const lib = async (name: string, ...args: unknown[]) => {
    const params = { name: name.replace('.', '\\').replace(/^SYS/, 'SYSTEM'), args };
    return answerOf(await shop.run('ACME_AGENT_PROBE', 'CmdCall', params)).detail.value;
  };
  const query = (node: unknown) => lib('STORE.Query', 1, 'browse', SCHEMA, { query: { store: node }, limit: 500 });

  beforeAll(async () => {
    shop = await startDemoStore(kind, 60);
    await shop.addTool('acme_agent_probe', {
      commands: { CmdCall: { name: 'str!', args: 'json!' }, CmdKeepFirst: { files: 'files!' } },
      php: PROBE,
      includes: ['melbis_inc_agent_file.php'],
    });
    await shop.addTables({
      menu: `id ${id}, name ${chars(50)}, kind_key ${chars(50)}, ${treeColumns}`,
      memo: `id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY, \`order\` ${chars(50)}, \`a b\` ${count}, pos ${count}`,
      brand_key_set: `id ${id}, brand_id ${reference}, key_id ${reference}, value_txt ${chars(50)}`,
      info: `id ${id}, name ${chars(50)}`,
      info_right: `id ${id}, info_id ${reference}, user_id ${reference}, group_id ${reference}, for_info ${flag}, for_value ${flag}`,
    });
    await shop.rows('UPDATE ms_store SET brand_id = NULL WHERE id % 7 = 0');
  });
  afterAll(() => shop.app.close());

  test('any table: awkward column names, its own numbering, and fields that are no columns', async () => {
    expect(await lib('TABLE.Add', 1, 'memo', { order: "it's :ME {x}", 'a b': 2, apply: true }, false)).toMatchObject({
      detail: { id: 1 },
    });
    await lib('TABLE.Update', 1, '{DBNICK}_memo', [1], { id: [1], 'a b': 3 });
    expect(await lib('TABLE.Read', ['memo', 'nothing'])).toMatchObject({
      detail: { absent: ['nothing'] },
      tables: { memo: [{ id: '1', order: "it's :ME {x}", 'a b': '3', pos: '1' }] },
    });
    for (const [name, ...args] of [
      ['Add', {}],
      ['Update', [1], { a: 1 }],
      ['Remove', [1]],
      ['Pos', [], {}],
    ]) {
      expect(await lib(`TABLE.${name}`, 1, 'nothing', ...args)).toMatchObject(refusal('no table [nothing]'));
    }
    expect(await lib('TABLE.Update', 1, 'generator', [1], { gen_value: 0 })).toMatchObject(refusal('No column [id]'));
    expect(await lib('TABLE.Names', SCHEMA, 'u_')).toContain('{DBNICK}_u_topic_store');
  });

  test('key sets: a row for each owner, removed at once', async () => {
    const { detail } = await lib('TABLE.KeySetAdd', 1, 'brand', [1, 2], { brand_id: [1, 2], key_id: 5 });
    await lib('TABLE.KeySetUpdate', 1, 'brand', detail.ids, { value_txt: 'x' });
    await lib('TABLE.KeySetRemove', 1, 'brand', detail.ids[0]);
    expect(await shop.rows('SELECT brand_id, key_id, value_txt FROM ms_brand_key_set')).toEqual([
      { brand_id: 2, key_id: 5, value_txt: 'x' },
    ]);
    expect(await lib('TABLE.KeySetAdd', 1, 'brand', [99], {})).toMatchObject(refusal('No row [99] in [brand]'));

    await shop.rows('ALTER TABLE ms_brand_key_set ADD UNIQUE (key_id)');
    expect(await lib('TABLE.KeySetAdd', 1, 'brand', [1, 2], { key_id: 6 })).toMatchObject(refusal('same [key_id]'));
    expect((await lib('TABLE.KeySetAdd', 1, 'brand', [1, 2], {})).detail.ids).toHaveLength(2);
  });

  test('trees: each scope is a tree of its own', async () => {
    const scope = { kind_key: 'top' };
    const add = async (name: string, parent_id = 0, within = scope) =>
      (await lib('TABLE.TreeAdd', 1, 'menu', { name, parent_id }, within)).detail.id;
    const outline = () =>
      shop.column("SELECT CONCAT(REPEAT('-', tlevel), name) FROM ms_menu ORDER BY kind_key DESC, absindex");
    const [a, other] = [await add('A'), await add('Other', 0, { kind_key: 'side' })];
    const [b, c, d] = [await add('B', a), await add('C', a), await add('D')];

    await lib('TABLE.TreeMove', 1, 'menu', { id: d, parent_id: b }, scope);
    expect((await lib('TABLE.TreeShift', 1, 'menu', { id: c, inc: -5 }, scope)).message).toMatch(/by 1 place/);
    expect(await outline()).toEqual(['A', '-C', '-B', '--D', 'Other']);
    expect(await lib('SYS.TreePath', 'menu', d)).toBe('A -> B -> D');
    expect(await lib('TABLE.TreeMove', 1, 'menu', { id: a, parent_id: d }, scope)).toMatchObject(refusal('own branch'));
    expect(await lib('TABLE.TreeMove', 1, 'menu', { id: a, parent_id: other }, scope)).toMatchObject(refusal('No row'));

    expect((await lib('TABLE.TreeRemove', 1, 'menu', [b], {}, scope)).message).toBe(
      'Deleting 2 row(s) of menu. Say apply',
    );
    expect((await lib('TABLE.TreeRemove', 1, 'menu', [b, d], { apply: true }, scope)).message).toBe(
      '2 row(s) of menu gone',
    );
    expect(await outline()).toEqual(['A', '-C', 'Other']);
  });

  test("rights: own rows and groups' rows, by place; a new section inherits them", async () => {
    const { editor, manager, developer, trainee } = shop.users;
    const section = (await lib('TABLE.TreeAdd', 1, 'topic', { name: 'Stools', parent_id: 1 })).detail.id;
    const places = (userId: number) =>
      Promise.all(
        ['descr', 'price', 'place', 'browse'].map((place) => lib('SYS.RightOne', 'topic', userId, place, section)),
      );
    expect(await places(editor)).toEqual([true, false, false, true]);
    expect(await places(manager)).toEqual([false, true, true, true]);
    expect(await places(developer)).toEqual([true, true, true, true]);

    const info = await shop.insert('info', { name: 'Color' });
    await shop.insert('info_right', { info_id: info, user_id: trainee, group_id: 0, for_value: 1 });
    const holds = (userId: number, place: string) => lib('SYS.RightOne', 'info', userId, place, info);
    expect([await holds(trainee, 'value'), await holds(trainee, 'info'), await holds(editor, 'value')]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('goods: by section, permitted children, links and defaults', async () => {
    const found = async (params: object) =>
      (await lib('STORE.Topic', shop.users.editor, 'descr', SCHEMA, params)).detail.found;
    expect([await found({ topic_id: [1] }), await found({ topic_id: [1], topic_sub: true })]).toEqual([0, 20]);
    expect(await lib('STORE.SlaveAllowed', shop.users.editor, 'topic_store', [1, 6], 'descr')).toMatchObject(
      refusal('[6]'),
    );
    expect(await lib('STORE.Allowed', shop.users.editor, [1, 1, 2], 'descr')).toMatchObject({
      result: true,
      ids: [1, 2],
    });
    expect((await lib('STORE.LinkTopic', 2, [1, 3])).detail).toEqual({ linked: 1 });
    expect(await lib('STORE.DefaultFill', { status_key: 'kExist' })).toEqual({
      ...{ status_key: 'kExist', no_visible: 1 },
      ...{ create_time: expect.stringMatching(/^20/), update_time: expect.stringMatching(/^20/) },
    });
  });

  test('files: a command keeps a part of its attachments', async () => {
    const answer = answerOf(
      await shop.run('ACME_AGENT_PROBE', 'CmdKeepFirst', {}, { files: [photoOf(1), photoOf(1)] }),
    );
    expect(answer.detail).toEqual({ left: false });
    expect(await lib('FILE.FileAll', 'store', [1, 2])).toMatchObject([
      { id: String(answer.files[0]), real_name: 'photo.gif' },
    ]);
    expect(await lib('FILE.FileOne', 'store', 999)).toEqual([]);
    expect(await lib('FILE.EntityOne', 'user')).toMatchObject(refusal('Unknown element entity: user'));
    expect(await lib('FILE.RightElem', 1, 'store', 999)).toMatchObject(refusal('Element not found'));
  });

  test('a query selects what the same conditions select in plain code @full', async () => {
    type Goods = {
      id: number;
      name: string;
      price: string;
      brand_id: number | null;
      no_visible: number;
      topics: string;
    };
    type Case = { node: unknown; holds(goods: Goods): boolean };
    const all = (await shop.rows(`
      SELECT s.*, (SELECT GROUP_CONCAT(topic_id) FROM ms_topic_store WHERE store_id = s.id) AS topics FROM ms_store s ORDER BY id`)) as Goods[];
    const leaf = (field: string, op: string, value: unknown, holds: Case['holds']): Case => ({
      node: { field, op, value },
      holds,
    });
    const { any } = fc.letrec<{ any: Case }>((tie) => {
      const several = fc.array(tie('any'), { minLength: 1, maxLength: 3 });
      const leaves = fc.oneof(
        fc.nat(300).map((n) => leaf('price', 'between', [n, n + 80], (g) => +g.price >= n && +g.price <= n + 80)),
        fc
          .array(fc.nat(11), { minLength: 1 })
          .map((ids) => leaf('brand_id', 'in', ids, (g) => ids.includes(g.brand_id ?? -1))),
        fc
          .constantFrom('lamp', 'oak', '%', '_', "'", '\\')
          .map((text) => leaf('name', 'like', text, (g) => g.name.includes(text))),
        fc.boolean().map((is) => leaf('no_visible', 'eq', is, (g) => Boolean(g.no_visible) === is)),
        fc.constant(leaf('create_time', 'eq', '2026-01-05', () => true)),
        fc.nat(8).map(
          (n): Case => ({
            node: { topic_store: { field: 'topic_id', op: 'eq', value: n } },
            holds: (g) => g.topics.split(',').includes(`${n}`),
          }),
        ),
      );
      return {
        any: fc.oneof(
          { maxDepth: 2 },
          leaves,
          several.map(
            (cases): Case => ({ node: cases.map(({ node }) => node), holds: (g) => cases.every((c) => c.holds(g)) }),
          ),
          several.map(
            (cases): Case => ({
              node: { or: cases.map(({ node }) => node) },
              holds: (g) => cases.some((c) => c.holds(g)),
            }),
          ),
          tie('any').map((inner): Case => ({ node: { not: inner.node }, holds: (g) => !inner.holds(g) })),
        ),
      };
    });
    const agrees = fc.asyncProperty(any, async ({ node, holds }) => {
      const ids = (await query(node)).tables.store.map((row: Goods) => Number(row.id));
      expect(ids).toEqual(all.filter(holds).map((goods) => goods.id));
    });
    await fc.assert(agrees, { seed: 1, numRuns: FULL ? 40 : 15 });
  });

  test.each([
    [{ field: 'absent', op: 'eq', value: 1 }, 'No field [absent] in [store] - it has: id, name'],
    [{ field: 'name', op: 'ge', value: 'a' }, 'it has: eq, in, like'],
    [{ field: 'id', op: 'eq', value: '1 OR 1' }, 'type int, and [1 OR 1] is not one'],
    [{ field: 'id', op: 'between', value: [1] }, 'two values'],
    [{ field: 'id', op: 'eq' }, '[null] is not one'],
    [{ field: 'create_time', op: 'ge', value: '2026-02-31' }, 'is not one'],
    [{ topic_store: { topic_store: [] } }, 'No condition [topic_store] here'],
    [{ or: 'x' }, 'takes a list'],
    [Array(21).fill({ field: 'id', op: 'ge', value: 1 }), '20 conditions at most'],
  ])('a bad query is refused in words: %#', async (node, words) => {
    expect(await query(node)).toMatchObject(refusal(words));
  });

  test('no query, whatever its shape, crashes the module @full', async () => {
    const key = fc.constantFrom('field', 'op', 'value', 'or', 'not', 'topic_store', 'x');
    const word = fc.constantFrom(
      'id',
      'name',
      'create_time',
      'no_visible',
      'eq',
      'in',
      'like',
      'between',
      '',
      0,
      1.5,
      true,
      null,
    );
    const anything = fc.anything({ key, values: [word], maxDepth: 3 });
    const node = fc.oneof(anything, fc.record({ field: word, op: word, value: anything }));
    await fc.assert(
      fc.asyncProperty(node, async (shape) => void expect(await query(shape)).toHaveProperty('result')),
      { seed: 1, numRuns: FULL ? 60 : 20 },
    );
  });
});

test("a store without the reference tools' tables gets refusals, not crashes", async () => {
  await using shop = await startDemoStore({}, 1);
  await shop.rows('DROP TABLE ms_currency, ms_key, ms_topic_right, ms_files_store, ms_user_task_note, ms_user_task');
  await shop.rows('ALTER TABLE ms_store DROP how, DROP update_time');
  expect(await shop.tool('CURRENCY')('CmdList')).toMatchObject(refusal('no table [currency]'));
  expect((await shop.tool('KEY_VALUE')('CmdList')).detail).toEqual({ absent: ['key'] });
  expect((await shop.tool('USER')('CmdRemove', { id: shop.users.former, apply: true })).result).toBe(true);
  expect((await shop.tool('PRODUCT', 'editor')('CmdQuery')).detail).toEqual({ found: 0 });
  const products = shop.tool('PRODUCT');
  expect(Object.keys((await products('CmdQuery')).tables)).toEqual(['store', 'brand', 'topic_store']);
  expect((await products('CmdUpdate', { id: 1, name: 'x' })).result).toBe(true);
  expect((await products('CmdPriceImport', { rows: [{ code_shop: 'SAMPLE-00001', price: 170 }] })).detail.changed).toBe(
    1,
  );
});
