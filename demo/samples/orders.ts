import { sumBy } from 'es-toolkit';
import { list, type Queryable, sql } from '../../electron/core/database/sql.ts';
import { addRows, addTree, insertRows } from './addRows.ts';
import type { SamplePeople } from './people.ts';

const [ADD, TO_TOTAL] = [1, 2];
/** 415 hryvnias at the sample rate. */
const COURIER = { hryvnias: 415, dollars: 10 };

const FIELDS: { skey: string; name: string; children?: never }[] = [
  { skey: 'NAME', name: 'Name' },
  { skey: 'EMAIL', name: 'E-mail' },
  { skey: 'ADDRESS', name: 'Address' },
];

/** The first value of each is its default. */
const OPTIONS = [
  { skey: 'STATE', name: 'State', values: { NEW: 'New', PACKED: 'Packed', SHIPPED: 'Shipped', ARCHIVED: 'Archived' } },
  { skey: 'DELIVERY', name: 'Delivery', values: { PICKUP: 'Pickup', COURIER: 'Courier' } },
  { skey: 'PAYMENT', name: 'Payment', values: { UNPAID: 'Not paid', PAID: 'Paid' } },
];

/** Each line is a product's id and an amount. */
const ORDERS = [
  { values: ['ARCHIVED', 'PICKUP', 'PAID'], lines: [[11, 1]] },
  {
    values: ['SHIPPED', 'COURIER', 'PAID'],
    lines: [
      [12, 4],
      [13, 2],
    ],
  },
  { values: ['PACKED', 'PICKUP', 'UNPAID'], lines: [[14, 1]] },
  { values: ['NEW', 'COURIER', 'UNPAID'], lines: [[15, 6]] },
];

type Value = {
  option: { item: { skey: string; name: string }; id: number };
  skey: string;
  name: string;
  isCourier: boolean;
};

/** Managers see every order but the archived, change only the state, and cannot call a shipped order new again. */
async function addOptions(db: Queryable, { groups }: SamplePeople): Promise<{ item: Value; id: number }[]> {
  const [hryvnia] = await db.rows<{ id: number }>(sql`SELECT id FROM {DBNICK}_currency WHERE skey = 'UAH'`);
  const options = await addRows(db, 'order_option', OPTIONS, ({ skey, name }, id) => ({ skey, name, pos: id }));
  const declared = options.flatMap((option) =>
    Object.entries(option.item.values).map(([skey, name], at) => ({
      option,
      skey,
      name,
      isDefault: at === 0,
      isCourier: skey === 'COURIER',
    })),
  );
  const values = await addRows(
    db,
    'order_option_value',
    declared,
    ({ option, skey, name, isDefault, isCourier }, id) => ({
      option_id: option.id,
      skey,
      name,
      modify_sum: isCourier ? COURIER.hryvnias : 0,
      sum_curr_id: isCourier ? (hryvnia?.id ?? null) : null,
      oper_num: ADD,
      source_num: isCourier ? TO_TOTAL : 0,
      use_default: isDefault,
      after_create: option.item.skey !== 'DELIVERY' && !isDefault,
      pos: id,
    }),
  );
  const idOf = (skey: string): number => values.find(({ item }) => item.skey === skey)?.id ?? 0;
  const [stateId, managers] = [options[0]?.id ?? 0, { group_id: groups.managers }];
  await addRows(db, 'order_right', ['NEW', 'PACKED', 'SHIPPED'], (skey) => ({ value_id: idOf(skey), ...managers }));
  await addRows(db, 'order_option_right', [stateId], (id) => ({ option_id: id, ...managers }));
  await addRows(db, 'order_option_block', ['An order for pickup is not shipped'], (message) => ({
    value1_id: idOf('SHIPPED'),
    value2_id: idOf('PICKUP'),
    message,
  }));
  const limits = await addRows(db, 'order_option_limit', ['A shipped order does not become new again'], (message) => ({
    option_id: stateId,
    was_value_id: idOf('SHIPPED'),
    set_value_id: idOf('NEW'),
    message,
  }));
  await addRows(db, 'order_option_limit_right', limits, ({ id }) => ({ limit_id: id, ...managers }));
  return values;
}

export async function addOrders(db: Queryable, people: SamplePeople): Promise<void> {
  const fields = await addTree(db, 'field', FIELDS, ({ skey, name }) => ({ skey, name }));
  const values = await addOptions(db, people);
  const goods = await db.rows<{ id: number; code_shop: string; name: string; price: string }>(
    sql`SELECT id, code_shop, name, price FROM {DBNICK}_store WHERE id IN (${list(ORDERS.flatMap(({ lines }) => lines.map(([id = 0]) => id)))})`,
  );
  // In a new store an order, its first version and its client all get the same number.
  const timeOf = (id: number): string => `2026-01-0${id} 10:00:00`;
  await addRows(db, 'client', ORDERS, (_order, id) => ({ reg_date: timeOf(id), last_date: timeOf(id) }));
  const orders = await addRows(db, 'orders', ORDERS, (_order, id) => ({
    code: `SAMPLE-${id}`,
    version_id: id,
    date_time: timeOf(id),
  }));
  const lines = orders.flatMap(({ item, id }) =>
    item.lines.flatMap(([storeId, amount = 0], at) =>
      goods
        .filter((product) => product.id === storeId)
        .map((product) => ({
          version_id: id,
          store_id: product.id,
          store_code_shop: product.code_shop,
          store_name: product.name,
          store_price: product.price,
          out_price: product.price,
          amount,
          pos: at + 1,
        })),
    ),
  );
  await insertRows(db, 'orders_store', lines);
  await addRows(db, 'orders_version', ORDERS, (order, id) => {
    const goodsSum = sumBy(lines, (line) => (line.version_id === id ? Number(line.out_price) * line.amount : 0));
    const total = goodsSum + (order.values.includes('COURIER') ? COURIER.dollars : 0);
    return { order_id: id, user_id: null, client_id: id, date_time: timeOf(id), total_sum: total.toFixed(2) };
  });
  const buyers = orders.flatMap(({ id }) =>
    fields.map(({ item, id: fieldId }, at) => ({
      version_id: id,
      field_id: fieldId,
      field_skey: item.skey,
      field_name: item.name,
      field_absindex: at,
      value_txt: [`Sample buyer ${id}`, `buyer${id}@example.com`, `${id} Sample Street`][at] ?? '',
    })),
  );
  await insertRows(db, 'orders_client_field', buyers);
  await addRows(db, 'client_field', buyers, ({ version_id, field_id, value_txt }) => ({
    client_id: version_id,
    field_id,
    value_txt,
  }));
  const chosen = orders.flatMap(({ item: order, id }) =>
    values
      .filter(({ item }) => order.values.includes(item.skey))
      .map(({ item: { option, skey, name, isCourier }, id: valueId }) => ({
        version_id: id,
        option_id: option.id,
        option_skey: option.item.skey,
        option_name: option.item.name,
        option_pos: option.id,
        value_id: valueId,
        value_skey: skey,
        value_name: name,
        value_modify_sum: isCourier ? COURIER.dollars : 0,
        value_oper_num: ADD,
        value_source_num: isCourier ? TO_TOTAL : 0,
      })),
  );
  await insertRows(db, 'orders_option', chosen);
}
