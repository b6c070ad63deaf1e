import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type DemoStore, STORE_KINDS, startDemoStore } from '../../electron/testing/demoStore.ts';

const refusal = (words: string) => ({ result: false, message: expect.stringContaining(words) });
const lines = [{ store_id: 1, amount: 1 }];
const buyer = { NAME: 'Sample buyer' };

describe.each(STORE_KINDS)('$engine, $version', (kind) => {
  let shop: DemoStore;
  let manager: ReturnType<DemoStore['tool']>;
  beforeAll(async () => {
    shop = await startDemoStore(kind);
    manager = shop.tool('ORDER', 'manager');
  });
  afterAll(() => shop.app.close());

  test('orders are found by text, value and time, among those open to the person', async () => {
    const find = async (params: object, tool = manager) =>
      (await tool('CmdFind', params)).tables.orders?.map(({ id }) => id);
    expect(await find({}, shop.tool('ORDER'))).toEqual(['4', '3', '2', '1']);
    expect(await find({})).toEqual(['4', '3', '2']);
    expect(await find({ text: 'BUYER3@' })).toEqual(['3']);
    expect(await find({ options: { DELIVERY: 'COURIER', PAYMENT: 'PAID' } })).toEqual(['2']);
    expect(await manager('CmdFind', { since: '2026-01-03 00:00:00', limit: 1, offset: 1 })).toMatchObject({
      detail: { found: 2 },
      tables: { orders: [{ code: 'SAMPLE-3', options: 'Packed, Pickup, Not paid' }] },
    });
    expect(await manager('CmdRead', { id: 1 })).toMatchObject(refusal('No order [1] is open to you'));
    expect((await manager('CmdList')).tables.value).toHaveLength(8);
  });

  test('an order in dollars and euros with a courier in hryvnias is summed in the base currency', async () => {
    await shop.rows('UPDATE ms_store SET price = 100.50 WHERE id IN (1, 10)');
    const order = { lines: [...lines, { store_id: 10, amount: 2 }], buyer, options: { DELIVERY: 'COURIER' } };
    expect((await manager('CmdCreate', order, { rehearse: true })).detail.total_sum).toBe(331.6);
    expect(await shop.column('SELECT COUNT(*) FROM ms_orders')).toEqual(['4']);

    const { detail } = await manager('CmdCreate', order);
    expect(await manager('CmdRead', { id: detail.id })).toMatchObject({
      detail: { total_sum: '331.60' },
      tables: {
        orders_client_field: [{ field_skey: 'NAME', value_txt: 'Sample buyer' }],
        orders_store: [{ out_price: '100.50' }, { store_id: '10', out_price: '110.55', amount: '2' }],
        orders_option: [{ value_skey: 'NEW' }, { value_modify_sum: '10.0000' }, { value_skey: 'UNPAID' }],
      },
    });
  });

  test('a change of state adds a version, and leaves the old one as it was', async () => {
    const before = await manager('CmdRead', { id: 4 });
    expect((await manager('CmdState', { id: 4, options: { STATE: 'PACKED' } }, { rehearse: true })).result).toBe(true);
    expect((await manager('CmdState', { id: 4, options: { STATE: 'PACKED' } })).message).toContain('is changed');
    expect((await manager('CmdState', { id: 4, options: { STATE: 'PACKED' } })).message).toContain(
      'is already as asked',
    );
    const { detail, tables } = await manager('CmdRead', { id: 4 });
    expect(detail.total_sum).toBe(before.detail.total_sum);
    expect(tables.orders_option?.map((row) => row.value_skey)).toEqual(['PACKED', 'COURIER', 'UNPAID']);
    expect(tables.orders_version?.map((row) => row.user_id)).toEqual([null, String(shop.users.manager)]);
    expect(tables.orders_store).toMatchObject([{ store_id: '15', amount: '6' }]);
    expect(await shop.column('SELECT value_skey FROM ms_orders_option WHERE version_id = 4')).toContain('NEW');
  });

  test.each([
    ['CmdState', { id: 4, options: { PAYMENT: 'PAID' } }, 'The option [Payment] is not yours to change'],
    ['CmdState', { id: 3, options: { STATE: 'SHIPPED' } }, 'An order for pickup is not shipped'],
    ['CmdState', { id: 2, options: { STATE: 'NEW' } }, 'A shipped order does not become new again'],
    ['CmdState', { id: 1, options: { STATE: 'NEW' } }, 'No order [1]'],
    ['CmdState', { id: 4, options: { STATE: ['NEW'] } }, 'No such value of an option [STATE]'],
    ['CmdCreate', { lines, buyer, options: { PAYMENT: 'PAID' } }, 'A new order cannot be [Paid]'],
    ['CmdCreate', { lines: [{ store_id: 1, amount: 0 }], buyer }, 'a list such as'],
    ['CmdCreate', { lines: ['one'], buyer }, 'a list such as'],
    ['CmdCreate', { lines: [{ store_id: 9999, amount: 1 }], buyer }, '9999'],
    ['CmdCreate', { lines, buyer: { PHONE: '1' } }, 'the fields are: NAME, EMAIL, ADDRESS'],
  ])('%s %j is refused and writes nothing', async (command, params, words) => {
    const counts = 'SELECT COUNT(*) FROM ms_orders_version UNION ALL SELECT COUNT(*) FROM ms_client';
    const before = await shop.column(counts);
    expect(await manager(command, params)).toMatchObject(refusal(words));
    expect(await shop.column(counts)).toEqual(before);
  });

  test('a holder of every order passes limits, but does not change a total', async () => {
    const developer = shop.tool('ORDER', 'developer');
    expect((await developer('CmdState', { id: 2, options: { STATE: 'NEW' } })).result).toBe(true);
    expect(await developer('CmdState', { id: 2, options: { DELIVERY: 'PICKUP' } })).toMatchObject(
      refusal('changes the total'),
    );
  });
});
