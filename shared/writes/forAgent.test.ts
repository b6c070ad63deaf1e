import { expect, test } from 'vitest';
import { isPersonalColumn, isSecretColumn } from '../util/columnPrivacy.ts';
import { changesForAgent, conflictForAgent } from './forAgent.ts';

function seen(table, key, rows) {
  const tables = [
    { table, added: 1, changed: 1, removed: 1, rows: { key, added: [], changed: [], removed: [], ...rows } },
  ];
  const once = changesForAgent({ tables, files: { written: 0, removed: 0 } });
  expect(changesForAgent(once)).toEqual(once);
  return once.tables[0].rows;
}

test.each([
  ['store', ['id'], { id: '1', name: 'Tea', pprice: '3' }, { id: '1', name: 'Tea' }],
  ['user_group', ['id'], { id: '1', name: 'Sales' }, { id: '1', name: 'Sales' }],
  ['client', ['id'], { id: '1', name: 'Sample Buyer', salt: 'x' }, { id: '1' }],
  ['callback', ['id'], { id: '1', name: 'Sample Buyer', phone: '555' }, { id: '1' }],
  ['letters', ['email'], { email: 'buyer@a.example' }, { email: '•••' }],
  ['visits', [], { page: '/', ip: '192.0.2.1' }, {}],
])('an added or removed row of %s gives its key, and only a thing its name', (table, key, row, expected) => {
  expect(seen(table, key, { added: [row] }).added).toEqual([expected]);
  expect(seen(table, key, { removed: [row] }).removed).toEqual([expected]);
});

test('a changed row gives its key and what differs', () => {
  const before = { id: '1', email: 'buyer@a.example', discount: '0', salt: 'a' };
  const changed = [{ before, after: { ...before, discount: '5', salt: 'b' }, name: 'Sample Buyer' }];
  expect(seen('client', ['id'], { changed }).changed).toEqual([
    { before: { id: '1', discount: '0', salt: '•••' }, after: { id: '1', discount: '5', salt: '•••' } },
  ]);
});

test("a conflict keeps a person's name and later values to itself", () => {
  const values = [{ column: 'value_txt', before: 'a', after: 'b', now: 'c' }];
  const conflict = { kind: 'changed', key: { id: '1' }, name: 'Sample', values };
  expect(conflictForAgent({ ...conflict, table: 'store' })).toEqual({ ...conflict, table: 'store' });
  expect(conflictForAgent({ ...conflict, table: 'client_field' })).toMatchObject({
    name: undefined,
    values: [{ now: '•••' }],
  });
  const keyless = { kind: 'removed', table: 'user_chat', key: { user_id: '2', message_txt: 'Hello' } };
  expect(conflictForAgent(keyless).key).toEqual({ user_id: '2' });
});

test.each([
  ['ms_client.pass user.pass_code oc_customer.salt oc_customer.code shop.resetCode ms_toolroom_key.hash', 'secret'],
  ['user.email user.name client.login client_field.value_txt store_comment.user_ip oc_order.firstname', 'personal'],
  [
    'store.name store.code orders.code user.token_count user.has_password orders.client_id store_info.value_txt',
    'open',
  ],
])('%s are %s', (columns, kind) => {
  for (const [table, column] of columns.split(' ').map((name) => name.split('.'))) {
    const found = isSecretColumn(table, column) ? 'secret' : isPersonalColumn(table, column) ? 'personal' : 'open';
    expect(found, `${table}.${column}`).toBe(kind);
  }
});
