import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { StoreTable } from '../../shared/store/storeTable.ts';
import { commandsFor, tableModule } from '../../shared/templates/fromTable.ts';
import { MASK } from '../../shared/util/secrets.ts';
import { Database } from '../core/database/database.ts';
import { raw } from '../core/database/sql.ts';
import { initStore } from '../core/store/init.ts';
import { FULL } from '../testing/full.ts';
import { createOtherShop, OTHER_TABLES } from '../testing/otherShops.ts';
import { newDatabaseAddress, openTestStore, scratchFolder, type TestStore } from '../testing/testStore.ts';
import { agentOf } from '../testing/writes.ts';
import { addToDatabase } from './addToDatabase.ts';

let shop: TestStore;
let before: unknown[];

async function snapshot(db: Database) {
  const of = async (name: string) => [
    await db.rows(raw(`SHOW COLUMNS FROM \`${name}\``)),
    await db.rows(raw(`SELECT * FROM \`${name}\``)),
  ];
  return Promise.all(OTHER_TABLES.map(of));
}

beforeAll(async () => {
  const address = await createOtherShop();
  const db = new Database(address, '');
  before = await snapshot(db).finally(() => db.close());
  shop = await openTestStore(await addToDatabase(address), address);
});
afterAll(() => shop.app.close());

async function select(sql: string) {
  const outcome = await shop.owner.call('queries.select', {
    params: JSON.stringify({ pool: [{ do: 'select', sql }] }),
  });
  expect(outcome.message).toBe('');
  return JSON.parse(outcome.detail).steps[0].data;
}

test("Toolroom takes a free prefix, finds it again, and touches no table of the shop's", async () => {
  expect(shop.db.nick).toBe('tr2');
  const file = join(shop.folder, 'config.json');
  const config = { ...JSON.parse(await readFile(file, 'utf8')), MELBIS_TIME_ZONE: 'Europe/Kyiv' };
  await writeFile(file, JSON.stringify({ ...config, MELBIS_DB_USER_PASS: 'an old one' }));
  expect(await addToDatabase(shop.address)).toBe(shop.folder);
  expect(JSON.parse(await readFile(file, 'utf8'))).toMatchObject(config);
  for (const nick of ['oc', 'tr'])
    await expect(initStore(shop.folder, shop.address, nick)).rejects.toThrow(`${nick}_user belongs to another program`);
  expect(await snapshot(shop.db)).toEqual(before);
});

test.runIf(FULL)('a mistyped database is not made, and a store gets no second registry @full', async () => {
  const address = newDatabaseAddress();
  await expect(addToDatabase(address)).rejects.toThrow("Check the database's name");
  await initStore(await scratchFolder(), address, 'ms');
  await expect(addToDatabase(address)).rejects.toThrow('holds a store already');
});

test('SQL reads no secret or personal value, and everything else', async () => {
  for (const name of OTHER_TABLES) {
    const stored = await shop.rows(`SELECT * FROM \`${name}\``);
    const read = await select(`SELECT * FROM \`${name}\``);
    const columns = Object.keys(stored[0]);
    expect([name, columns.filter((column) => read[0][column] === MASK)]).toEqual([
      name,
      columns.filter((column) => stored.some((row) => row[column] === 'PLANTED')),
    ]);
  }
});

test('an agent is shown the way from goods to their sales, and finds the best sellers', async () => {
  const describe = (name: string) => shop.owner.call('queries.tables', { name });
  expect((await describe('oc_product')).referred_by).toEqual([
    'oc_order_product.product_id',
    'oc_product_description.product_id',
  ]);
  expect(JSON.stringify(await describe('wp_wc_order_product_lookup'))).toContain('wp_wc_orders.id');
  const openCart = `SELECT op.name, SUM(quantity) AS sold FROM oc_order_product op JOIN oc_order o USING (order_id)
    WHERE o.order_status_id > 0 GROUP BY op.name ORDER BY sold DESC LIMIT 1`;
  const woo = `SELECT p.post_title AS name, SUM(product_qty) AS sold FROM wp_wc_order_product_lookup l JOIN wp_posts p ON p.ID = l.product_id
    JOIN wp_wc_orders o ON o.id = l.order_id WHERE o.status = 'wc-completed' GROUP BY 1 ORDER BY sold DESC LIMIT 1`;
  expect([await select(openCart), await select(woo)]).toEqual([
    [{ name: 'Sample mug', sold: '6' }],
    [{ name: 'Sample belt', sold: '4' }],
  ]);
});

test("OpenCart's products are shown and found by their names and models, unless those are hidden", async () => {
  const find = async (text: string, who = shop.owner) =>
    (await who.call('history.find', { text, isThorough: true })).things;
  const change = (sql: string) =>
    shop.owner.call('queries.execute', { params: JSON.stringify({ pool: [{ do: 'modify', sql }] }) });
  const lamp = { table: 'oc_product', id: '40', name: 'Sample lamp', code: 'LM-40' };
  await shop.rows("INSERT INTO oc_product VALUES (40, 'LM-40', 9, 1, '2026-01-01')");
  await shop.rows("INSERT INTO oc_product_description VALUES (40, 2, 'Пробна лампа'), (40, 1, 'Sample lamp')");
  for (const text of ['lamp', 'лампа', 'lm-40', '40']) expect(await find(text)).toEqual([{ ...lamp, isGone: false }]);
  expect(await find('PLANTED')).toEqual([]);

  const { written } = await change('UPDATE oc_product SET price = 10 WHERE product_id = 40');
  expect((await shop.owner.call('changes.view', { source: { call: written.call } })).things).toMatchObject([lamp]);
  const agent = await agentOf(shop);
  expect(await find('lamp', agent)).toMatchObject([{ ...lamp, changedAt: expect.any(Number) }]);
  const column = { table: 'oc_product', column: 'model' };
  await shop.owner.call('queries.setHidden', { ...column, isHidden: true });
  expect(await find('LM-40', agent)).toEqual([]);
  expect(JSON.stringify(await agent.call('history.ofThing', { table: 'oc_product', id: '40' }))).not.toContain('LM-40');
  await shop.owner.call('queries.setHidden', { ...column, isHidden: false });

  for (const table of ['oc_product', 'oc_product_description'])
    await shop.rows(`DELETE FROM ${table} WHERE product_id = 40`);
  expect(await find('лампа')).toMatchObject([{ ...lamp, isGone: true }]);
});

async function toolFor(name: string, stem: string) {
  const tables = await shop.owner.call('units.tables', {});
  const commands = commandsFor(tables.find(({ fullName }) => fullName === name) as StoreTable);
  const specs = commands.map(({ name, fields }) => [
    name,
    Object.fromEntries(
      fields.map((field) => [field.name, `${field.type}${field.required ? '!' : ''}=${field.default}`]),
    ),
  ]);
  await shop.addTool(stem, { commands: Object.fromEntries(specs), php: '' });
  await shop.writeUnit(`${stem}.php`, tableModule(`${stem}.php`, commands).code);
  expect(await shop.owner.call('units.check', {})).toEqual([]);
  return async (command: string, params = {}, rehearse = false) => {
    const outcome = await shop.run(stem, command, params, { rehearse });
    if (outcome.kind === 'crash') throw new Error(outcome.text);
    const lines = outcome.tables.flatMap(({ jsonl }) => Buffer.from(jsonl).toString().split('\n').slice(0, -1));
    return { ...outcome, detail: JSON.parse(outcome.detail), rows: lines.map((line) => JSON.parse(line)) };
  };
}

test('a list made from a table filters and sorts, by the columns that it shows', async () => {
  const run = await toolFor('oc_product', 'acme_goods');
  const models = async (params: object) => (await run('CmdList', params)).rows.map(({ model }) => model);
  expect(await models({ sort: 'price', descending: true })).toEqual(['WOK', 'PAN', 'MUG']);
  expect(
    await models({
      filter: [
        ['status', '=', true],
        ['price', '>', 5.5],
      ],
    }),
  ).toEqual(['WOK']);
  expect(
    await models({
      filter: [
        ['product_id', 'in', [2, 3]],
        ['model', 'like', 'p%'],
      ],
    }),
  ).toEqual(['PAN']);
  expect(await models({ filter: [['model', '=', 0]] })).toEqual([]);
  expect((await run('CmdList', { filter: [['model', '!=', "it's"]], limit: 1 })).detail).toEqual({ found: 3 });
  for (const filter of [{ price: 5 }, [['price', '=']], [['cost', '=', 1]], [['price', 'in', []]], [['price', [], 1]]])
    expect(await run('CmdList', { filter })).toMatchObject({
      result: false,
      message: expect.stringContaining('[filter]'),
    });
  expect(await run('CmdList', { sort: 'cost' })).toMatchObject({ result: false });
  const tables = await shop.owner.call('units.tables', {});
  const secretive = tables.filter(({ name }) => ['oc_user', 'oc_setting', 'wp_users'].includes(name));
  expect(JSON.stringify(secretive.map(commandsFor))).not.toMatch(
    /'(password|code|value|user_pass|user_activation_key)'/,
  );
});

test.each([
  ['oc_product', 'product_id', 1, { model: 'CUP' }, { price: 9.5 }],
  ['wp_posts', 'ID', 7, { post_title: 'Sample hat' }, { post_title: 'Renamed' }],
  ['size-chart', 'code', '0', { code: 'xl', chest: 110 }, { chest: 81 }],
])(
  'a tool made from %s adds, changes and deletes by %s, and all of it is undone',
  async (name, key, known, row, change) => {
    const run = await toolFor(name, `acme_${key.toLowerCase()}`);
    const added = await run('CmdAdd', row);
    const rehearsed = await run('CmdUpdate', { [key]: [known, added.detail[key]], ...change }, true);
    const changed = await run('CmdUpdate', { [key]: [known, added.detail[key]], ...change });
    expect([rehearsed.message, rehearsed.rehearsal?.tables]).toMatchObject([changed.message, [{ changed: 2 }]]);
    expect(changed.written?.tables).toMatchObject([{ changed: 2 }]);
    expect((await run('CmdUpdate', { [key]: [known, 404], ...change })).message).toContain('No row [404]');
    expect((await run('CmdRemove', { [key]: known })).message).toContain('Say apply');
    const removed = await run('CmdRemove', { [key]: known, apply: true });
    expect(removed.written?.tables).toMatchObject([{ removed: 1 }]);
    for (const { written } of [removed, changed, added])
      expect(await shop.owner.call('undo.run', { of: [written?.call] })).toMatchObject({ state: 'done' });
    expect(await snapshot(shop.db)).toEqual(before);
  },
);
