import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sql } from '../../electron/core/database/sql.ts';
import { startServer } from '../../electron/server/server.ts';
import { answerOf, STORE_KINDS } from '../../electron/testing/demoStore.ts';
import { FULL } from '../../electron/testing/full.ts';
import { connectAgent } from '../../electron/testing/mcpAgent.ts';
import { runCli } from '../../electron/testing/runCli.ts';
import { startStockStore } from './stockStore.ts';

const [PRODUCT, ORDER] = ['TOOLROOM_AGENT_PRODUCT', 'TOOLROOM_AGENT_ORDER'];
/** More than one statement writes. */
const GOODS = 2100;
const JANUARY = { from: '2026-01-01', to: '2026-01-31' };
const refusal = (words: string) => ({ result: false, message: expect.stringContaining(words) });
const codeOf = (id: number) => `SAMPLE-${String(id).padStart(5, '0')}`;
const byIds = (...value: number[]) => ({ store: { field: 'id', op: 'in', value } });

describe.each(FULL ? STORE_KINDS : STORE_KINDS.slice(0, 1))('a stock store, $engine, $version @full', (kind) => {
  let shop: Awaited<ReturnType<typeof startStockStore>>;
  const products = (command: string, params: object) => shop.tool('PRODUCT', 'manager')(command, params);
  const orders = (command: string, params: object) => shop.tool('ORDER', 'manager')(command, params);
  const figures = (ids: string) =>
    shop.column(`SELECT CONCAT_WS(' ', price, pprice, how) FROM ms_store WHERE id IN (${ids}) ORDER BY id`);
  const reset = () => shop.rows('UPDATE ms_store SET price = 100, pprice = 60, how = 10');

  beforeAll(async () => {
    shop = await startStockStore(kind, GOODS);
  });
  afterAll(() => shop.app.close());

  test('both tools are added beside its libraries, and none of its files changes', async () => {
    const before = await shop.unitTexts();
    expect(await runCli(['--store', shop.folder, 'add', 'products'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`now has ${PRODUCT}`),
    });
    expect(await shop.owner.call('archive.add', { tools: ['orders', 'products'] })).toMatchObject({ differing: 0 });
    const after = await shop.unitTexts();
    expect(after).toMatchObject(before);
    expect(Object.keys(after).filter((name) => !(name in before) && !name.startsWith('toolroom_'))).toEqual([]);
    expect(await shop.owner.call('units.check', {})).toEqual([]);
    expect(await shop.run('MELBIS_AGENT_STORE_PRICE', 'CmdOwn')).toMatchObject({ result: true });

    const library = 'toolroom_inc_agent_query.php';
    await shop.writeUnit(library, `${after[library]}// Edited here.\n`);
    expect(await shop.owner.call('archive.add', { tools: ['orders'] })).toMatchObject({ transferred: 0, differing: 1 });
    const { differences } = await shop.owner.call('archive.compare', { source: 'shipped' });
    expect(differences.filter(({ unit }) => unit.startsWith('toolroom_'))).toMatchObject([{ file: library }]);

    for (const id of await shop.column('SELECT id FROM ms_agent_tool_command'))
      await shop.insert('agent_tool_right', { command_id: id, group_id: shop.groups.managers });
  });

  test('a price list writes the rows that are clear, and reports each of the others', async () => {
    await reset();
    await shop.rows("UPDATE ms_store SET code_prov = 'TWIN' WHERE id IN (7, 11)");
    await shop.rows(`UPDATE ms_topic_right SET for_price = 0
      WHERE topic_id = (SELECT topic_id FROM ms_topic_store WHERE store_id = 5)`);
    const skipped = [
      [{ code: 'S-1003', price: '' }, 'price is not a number'],
      [{ code: 'S-1004', price: 'по запросу', how: 1 }, 'price is not a number'],
      [{ code: 'S-1006', price: 0 }, 'would be 0'],
      [{ code: 'TWIN', price: 90 }, 'several products'],
      [{ code: 'S-1008', price: 90 }, 'different figures'],
      [{ code: 's-1008', price: 91 }, 'different figures'],
      [{ code: 'S-1009', price: 150.01, how: 1 }, 'max_change'],
      [{ code: 'S-1010', pprice: 6 }, 'max_change'],
      [{ code: 'S-1012', price: 90.005 }, 'fraction of a cent'],
      [{ code: 'S-1013', how: -1 }, 'how is not'],
      [{ code: 'S-1014', cost: 1, how: 1 }, 'holds only'],
      [{ code: 'S-1015' }, 'has no price'],
      [{ code: ['x'], price: 1 }, 'code is not'],
      [{ code: 'S-1002', how: 0 }, 'repeats'],
      [{ code: 'TWIN', price: 91 }, 'several products'],
    ] as const;
    const rows = [
      { code: ' s-1001\u00A0', price: '149.900000000000006', pprice: 61.5, how: '4.0' },
      { code: 'S-1002', how: 0 },
      { code_prov: 'S-1016', price: 100 },
      { code: 'S-1005', price: 90 },
      { code: "no'such\\", price: 90 },
      ...skipped.map(([row]) => row),
    ];
    const params = { rows, match_by: 'code_prov' };
    const rehearsed = await shop.tool('PRODUCT', 'manager')('CmdPriceImport', params, { rehearse: true });
    const answer = await products('CmdPriceImport', params);
    expect(answer).toEqual(rehearsed);
    expect(answer.detail).toEqual({ changed: 2, same: 1, unmatched: 2, skipped: skipped.length });
    expect(answer.tables.unmatched?.map(({ row }) => row)).toEqual(['4', '5']);
    expect(answer.tables.skipped).toMatchObject(
      skipped.map(([, reason], at) => ({ row: String(at + 6), reason: expect.stringContaining(reason) })),
    );
    expect(answer.tables.skipped?.[3]).toMatchObject({ code: 'TWIN', was_price: null });
    expect(answer.tables.skipped?.at(-1)).toMatchObject({ code: 'TWIN', was_price: null });
    expect(await figures('1, 2')).toEqual(['149.90 61.50 4', '100.00 60.00 0']);
    expect(await shop.column('SELECT id FROM ms_store WHERE (price, pprice, how) <> (100, 60, 10)')).toHaveLength(2);

    await shop.rows('UPDATE ms_store SET provider_id = 3 WHERE id = 7');
    const again = [skipped[3][0], skipped[6][0], skipped[8][0]];
    await products('CmdPriceImport', { ...params, rows: again, max_change: 60, round: 0.01 });
    await products('CmdPriceImport', { ...params, rows: again, provider_id: 3 });
    expect(await figures('7, 9, 11, 12')).toEqual([
      '90.00 60.00 10',
      '150.01 60.00 1',
      '100.00 60.00 10',
      '90.01 60.00 10',
    ]);
    expect((await products('CmdPriceImport', { rows: [] })).detail.changed).toBe(0);
    expect(await products('CmdPriceImport', { rows, match_by: 'name' })).toMatchObject(refusal('[match_by]'));
    expect((await products('CmdReprice', { query: byIds(4, 5), percent: 1 })).detail.changed).toBe(1);
    await shop.rows('UPDATE ms_topic_right SET for_price = for_ctrl');
  });

  test('a list that names its currency prices only the products that are in it', async () => {
    await shop.rows('UPDATE ms_store SET price = 100, price_curr_id = ELT(id, 1, 2) WHERE id <= 3');
    const lines = [1, 2, 3].map((id) => `SAMPLE-0000${id};105`).join('\n');
    const importing = async (header: string, params = {}) => {
      const columns = { code: 'A', price: 'B' };
      const rowsSource = {
        name: 'a.csv',
        content: Buffer.from(`Code;${header}\n${lines}`),
        columns,
        numbers: ['price'],
      };
      const { rehearsal } = await shop.run(PRODUCT, 'CmdPriceImport', params, { rowsSource, rehearse: true });
      return rehearsal.tables[0]?.changed ?? 0;
    };
    const changed = [];
    for (const header of ['Price', 'Price, $', 'Price, €', 'Price, zł']) changed.push(await importing(header));
    expect(changed).toEqual([3, 2, 1, 0]);
    expect(await importing('Price, zł', { price_currency: 'eur' })).toBe(1);
    expect(await importing('Price, €', { price_currency: null })).toBe(1);
    expect(await importing('Price, €', { price_currency: '' })).toBe(1);
  });

  test('a long list is one record, and keeps what others write between its statements', async () => {
    await reset();
    const rows = Array.from({ length: GOODS }, (_, at) => ({ code: codeOf(at + 1), price: 110, how: 20 }));
    // The trigger holds the first statement until a sale and a change of price are queued behind it.
    await shop.rows(`CREATE TRIGGER pause BEFORE UPDATE ON ms_store FOR EACH ROW
      SET @waited = IF(OLD.id = 1 AND NEW.price = 110, GET_LOCK(DATABASE(), 60), 0)`);
    const gate = await shop.db.hold();
    await gate.rows(sql`SELECT GET_LOCK(DATABASE(), 0)`);
    const until = async (state: string) => {
      const query = `SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE '${state}'`;
      while ((await shop.rows(query)).length === 0) await setTimeout(5);
    };
    const running = shop.run(PRODUCT, 'CmdPriceImport', { rows });
    await until('User lock');
    const others = shop.rows(
      `UPDATE ms_store SET how = how - 3, price = IF(id = ${GOODS}, 99, price) WHERE id >= ${GOODS - 1}`,
    );
    await until('Waiting for table%');
    gate.destroy();
    const [outcome] = await Promise.all([running, others]);
    await shop.rows('DROP TRIGGER pause');

    expect(answerOf(outcome)).toMatchObject({
      detail: { changed: GOODS - 1 },
      tables: { skipped: [{ row: String(GOODS), reason: expect.stringContaining('someone else') }] },
    });
    expect(await figures(`1, ${GOODS - 1}, ${GOODS}`)).toEqual(['110.00 60.00 20', '110.00 60.00 17', '99.00 60.00 7']);
    await shop.owner.call('undo.run', { of: [outcome.written?.call ?? 0] });
    expect(await figures(`1, ${GOODS - 1}, ${GOODS}`)).toEqual(['100.00 60.00 10', '100.00 60.00 7', '99.00 60.00 7']);
  });

  test('repricing is exact to the cent, and rounds as it is told', async () => {
    const cents = fc.sample(fc.integer({ min: 100, max: 900_000_000 }), { seed: 1, numRuns: 40 }).concat(50, 150, 1050);
    const ids = cents.map((_, at) => at + 1);
    await shop.rows(`UPDATE ms_store SET price = ELT(id, ${cents.join()}) / 100 WHERE id <= ${ids.length}`);
    await products('CmdReprice', { query: byIds(...ids), percent: 7 });
    expect(await shop.column(`SELECT ROUND(price * 100) FROM ms_store WHERE id <= ${ids.length} ORDER BY id`)).toEqual(
      cents.map((each) => String((BigInt(each) * 107n + 50n) / 100n)),
    );

    await shop.rows('UPDATE ms_store SET price = ELT(id, 18.40, 0, 2.10, 99999999) WHERE id <= 4');
    const { tables } = await products('CmdReprice', { query: byIds(1, 2, 3, 4), percent: 7, round: 1, ending: 0.99 });
    expect(await shop.column('SELECT price FROM ms_store WHERE id <= 3 ORDER BY id')).toEqual([
      '19.99',
      '0.00',
      '2.10',
    ]);
    expect(tables.skipped?.map(({ reason }) => reason).join()).toMatch(/no price.*other way.*can hold/);
    for (const [params, words] of [
      [{ round: 0.99 }, '[round]'],
      [{ round: 0.001 }, '[round]'],
      [{ ending: 0.99 }, '[ending]'],
      [{ percent: -100 }, '[percent]'],
      [{ query: {} }, 'query'],
      [{ query: byIds(0) }, 'No product'],
    ] as const)
      expect(await products('CmdReprice', { query: byIds(1), percent: 7, ...params })).toMatchObject(refusal(words));
  });

  test('a rehearsal of several statements shows what the run then writes', async () => {
    await reset();
    await shop.rows('UPDATE ms_store SET price_curr_id = ELT(id % 3, 1, 2), relate_type = id = 1');
    const run = (rehearse: boolean) =>
      shop.run(PRODUCT, 'CmdReprice', { query: { store: [] }, percent: -5 }, { rehearse });
    const [rehearsed, real] = [await run(true), await run(false)];
    expect(answerOf(rehearsed)).toEqual(answerOf(real));
    expect(answerOf(real).message).toMatch(/in 2 currencies.*In 1 of them other prices follow/);
    expect([rehearsed.rehearsal?.tables, real.written?.tables]).toMatchObject(Array(2).fill([{ changed: GOODS }]));
  });

  test("a change of the buyer adds a version, and keeps the order's other rows", async () => {
    const field_id = await shop.insert('field', { name: 'Город', fixed_set: 1, absindex: 3 });
    const cityId = await shop.insert('field_value', { field_id, skey: '', code: '044', name: 'Київ' });
    await shop.rows(
      "INSERT INTO ms_orders_store_option (version_id, order_store_id, value_name) VALUES (2, 3, 'Gift')",
    );
    const before = await orders('CmdRead', { id: 2 });
    const buyer = { address: '9 Sample Street', город: 'київ' };
    expect((await orders('CmdBuyer', { id: 2, buyer })).message).toContain('is changed');
    expect((await orders('CmdBuyer', { id: 2, buyer })).message).toContain('is already as asked');
    const { detail, tables } = await orders('CmdRead', { id: 2 });
    expect(detail.total_sum).toBe(before.detail.total_sum);
    expect(tables.orders_client_field).toMatchObject([
      { value_txt: 'Sample buyer 2' },
      { value_txt: 'buyer2@example.com' },
      { value_txt: '9 Sample Street' },
      { value_txt: 'Київ', value_id: String(cityId), value_code: '044' },
    ]);
    expect(tables.orders_store_option).toMatchObject([{ order_store_id: tables.orders_store?.[1]?.id }]);
    expect(await shop.column('SELECT value_txt FROM ms_orders_client_field WHERE version_id = 2')).toContain(
      '2 Sample Street',
    );
    expect(await orders('CmdBuyer', { id: 2, buyer: { Город: 'Львів' } })).toMatchObject(refusal('one of: Київ'));
    expect(await orders('CmdBuyer', { id: 1, buyer })).toMatchObject(refusal('No order [1]'));
  });

  test('sales count the current version of each open order, and show the stock of open sections', async () => {
    await reset();
    await shop.rows('UPDATE ms_orders_store SET out_price = 0.10 * store_id');
    await shop.rows('UPDATE ms_store SET brand_id = IF(id IN (12, 13, 20), 1, 2)');
    await shop.rows('DELETE FROM ms_topic_store WHERE store_id = 14');
    const sales = async (params: object) =>
      (await orders('CmdSales', { ...JANUARY, ...params })).tables.sales?.map((row) =>
        Object.values(row).slice(-4).join(),
      );
    expect(await sales({})).toEqual(['1,6,9.00,10', '1,4,4.80,10', '1,2,2.60,10', '1,1,1.40,']);
    expect(await sales({ by: 'brand' })).toEqual([`2,7,10.40,${(GOODS - 4) * 10}`, '1,6,7.40,30']);
    expect(await sales({ by: 'day', to: '2026-01-03' })).toEqual(['2026-01-02,1,6,7.40', '2026-01-03,1,1,1.40']);
    expect(await sales({ options: { PAYMENT: 'PAID' }, sort: 'amount', limit: 1 })).toEqual(['1,4,4.80,10']);

    const all = await shop.tool('ORDER')('CmdSales', JANUARY);
    expect(all.detail).toEqual({ orders: 4, amount: 14, sum: '18.90' });
    const without = Number(all.tables.states?.find(({ value }) => value === 'Archived')?.id);
    expect((await shop.tool('ORDER')('CmdSales', { ...JANUARY, without })).detail.sum).toBe('17.80');
    expect(await orders('CmdSales', { ...JANUARY, without: 999 })).toMatchObject(refusal('[999]'));
  });

  test('a new order keeps every price of its lines in the base currency', async () => {
    await shop.rows('UPDATE ms_store SET pprice = 415, pprice_curr_id = 3 WHERE id = 1');
    const { detail } = await orders('CmdCreate', { lines: [{ store_id: 1, amount: 1 }], buyer: { NAME: 'Sample' } });
    expect((await orders('CmdRead', { id: detail.id })).tables.orders_store).toMatchObject([{ store_pprice: '10.00' }]);
  });

  test.each([
    ['підніми ціни Bosch на 7%', 'CmdReprice'],
    ['загрузи прайс поставщика', 'CmdPriceImport'],
    ['что лучше всего продавалось?', 'CmdSales'],
    ['зміни адресу в замовленні', 'CmdBuyer'],
  ])('"%s" finds %s', async (words, command) => {
    expect((await shop.owner.call('search.commands', { words })).slice(0, 3)).toContainEqual(
      expect.objectContaining({ command }),
    );
  });

  test('each daily wish takes an agent with no shell three calls at most after find, and under 20,000 characters', async () => {
    await reset();
    await shop.rows("UPDATE ms_brand SET name = 'Bosch' WHERE id = 1");
    const server = await startServer(shop.app, { host: '127.0.0.1', port: 0 });
    const { secret } = await shop.owner.call('keys.issue', { name: 'Sample key', login: 'manager', scope: 'agent' });
    const wish = async (find: string, command: string, work: (call, run) => Promise<void>) => {
      await using agent = await connectAgent(server.url, secret);
      const found = await agent.call('tool_list', { find });
      const { session, matches } = found.json;
      const match = matches.slice(0, 3).find((each) => each.command === command);
      expect(match, `${find}: ${matches.map((each) => each.command)}`).toMatchObject({
        may: true,
        params: expect.anything(),
      });
      const texts = [found.text];
      const call = async (tool: string, input: object) => {
        const answer = await agent.call(tool, { session, ...input });
        expect(answer.isError, answer.text).toBe(false);
        texts.push(answer.text);
        return answer.json;
      };
      await work(call, (params: object, more = {}) => call('tool_run', { unit: match.unit, command, params, ...more }));
      expect(texts.length - 1).toBeLessThanOrEqual(3);
      expect(texts.join('').length).toBeLessThan(20_000);
    };
    try {
      await wish('Raise Bosch by 7%', 'CmdReprice', async (_call, run) => {
        const params = { query: { store: { brand: { field: 'name', op: 'eq', value: 'Bosch' } } }, percent: 7 };
        await run(params, { rehearse: true });
        await run(params);
      });
      expect(await shop.column('SELECT id FROM ms_store WHERE price = 107 ORDER BY id')).toEqual(['12', '13', '20']);

      await wish("Load the supplier's price list", 'CmdPriceImport', async (call, run) => {
        const rows = Array.from({ length: 300 }, (_, at) => ({ code: `S-${GOODS + 711 + at}`, pprice: '65.50' }));
        await run({ rows, match_by: 'code_prov' }, { rehearse: true });
        const { tables } = await run({ rows, match_by: 'code_prov' });
        expect(JSON.stringify(await call('tool_rows', { call: tables.unmatched.call, table: 'unmatched' }))).toContain(
          'S-3110',
        );
      });
      expect(await shop.column('SELECT COUNT(*) FROM ms_store WHERE pprice = 65.50')).toEqual(['290']);

      await wish('What sold best?', 'CmdSales', async (_call, run) => {
        expect(JSON.parse((await run(JANUARY)).tables.sales.head[0])).toMatchObject({ code: codeOf(15), stock: '10' });
      });

      await wish("Change this order's address", 'CmdBuyer', async (call, run) => {
        const { tables } = await call('tool_read', { unit: ORDER, command: 'CmdFind', params: { text: 'SAMPLE-4' } });
        await run({ id: JSON.parse(tables.orders.head[0]).id, buyer: { ADDRESS: '7 Sample Lane' } });
      });
      expect((await orders('CmdRead', { id: 4 })).tables.orders_client_field?.[2]?.value_txt).toBe('7 Sample Lane');
    } finally {
      await server.close();
    }
  });
});
