import { expect, test } from 'vitest';
import { describeLine } from './describe.ts';

const lineOfAdding = (things: Record<string, number>, rows: Record<string, number>) =>
  describeLine(
    { things: Object.entries(things).map(([table, count]) => ({ table, count })), columns: [] },
    {
      tables: Object.entries(rows).map(([table, added]) => ({ table, added, changed: 0, removed: 0 })),
      files: { written: 0, removed: 0 },
    },
  );

test('a line names whole new things without their inner rows, and keeps the rows added to older things', () => {
  expect(lineOfAdding({ orders: 1, client: 1 }, { client: 1, client_field: 2, orders_store: 3, orders: 1 })).toBe(
    'Orders: 1 added; Customers: 1 added',
  );
  expect(lineOfAdding({ store: 3 }, { store: 1, topic_store: 3 })).toMatch(/^Products: 1 added; .*: 3 added$/);
});

test('a change that waits is not told as done', () => {
  const only = { table: 'store', id: '1', name: 'Wok', kind: 'removed', rows: [], rowCount: 1 };
  const counts = { tables: [{ table: 'store', added: 0, changed: 0, removed: 1 }], files: { written: 0, removed: 0 } };
  expect(describeLine({ only, things: [], columns: [] }, counts, 'will_')).toBe('Wok: to be removed');
  expect(describeLine(undefined, counts, 'will_')).toBe('Products: 1 to be removed');
});
