import { expect, test } from 'vitest';
import { agentView, summaryOf } from './agentView.ts';

const answer = {
  kind: 'answer',
  verdict: 'done',
  unit: 'A',
  command: 'CmdX',
  result: true,
  message: 'Ok',
  detail: '{}',
  files: '[]',
  extra: [],
  tables: [],
  changedTables: [],
  time: { server: 2, module: 1 },
} as const;
const context = { placeOf: () => ({ file: '/t.jsonl' }), tripMs: 3.4 };

test('a table shows its count, its file and three rows cut to 300 characters', () => {
  const lines = [JSON.stringify({ text: '😀'.repeat(400) }), '{"id":"2"}', '{"id":"3"}', '{"id":"4"}'];
  const tables = [{ name: 'goods', rows: 4, jsonl: Buffer.from(`${lines.join('\n')}\n`) }];
  const view = JSON.parse(agentView({ ...answer, tables, extra: [['id', '5']] }, context));
  expect(Object.keys(view)).toEqual(['result', 'message', 'detail', 'tables', 'files', 'id', 'time']);
  expect(view.tables.goods).toEqual({
    rows: 4,
    file: '/t.jsonl',
    head: [`{"text":"${'😀'.repeat(291)}`, lines[1], lines[2]],
  });
  expect(view.time).toEqual({ server: 2, module: 1, trip: 3 });
});

test("a rehearsal's text does not grow with its rows, and hides them from a plain employee", () => {
  const changed = Array.from({ length: 100 }, (_, id) => ({
    before: { id: `${id}`, name: 'a', price: '1' },
    after: { id: `${id}`, name: 'a', price: '2' },
  }));
  const rehearsal = {
    files: { written: 0, removed: 0 },
    tables: [
      { table: 'store', added: 0, changed: 100, removed: 0, rows: { key: ['id'], added: [], removed: [], changed } },
    ],
  };
  const tablesOf = (isCountsOnlyForAgent: boolean) =>
    JSON.parse(agentView({ ...answer, rehearsal: { ...rehearsal, isCountsOnlyForAgent } }, context)).rehearsed.tables;
  expect(tablesOf(false)[0].head).toEqual({ changed: [0, 1, 2].map((id) => `{"id":"${id}","price":["1","2"]}`) });
  expect(tablesOf(true)).toEqual([{ table: 'store', added: 0, changed: 100, removed: 0 }]);
});

test.each([
  ['Rates. More text.', 'Rates.'],
  ['Sizes, e.g. 1.5 m,\n of shelves! More.', 'Sizes, e.g. 1.5 m, of shelves!'],
  ['No full stop', 'No full stop'],
  [`${'word '.repeat(20)}end, ${'tail '.repeat(30)}.`, `${'word '.repeat(20)}end…`],
  ['x'.repeat(200), `${'x'.repeat(159)}…`],
])('the list carries the first sentence of %j', (description, summary) => {
  expect(summaryOf(description)).toBe(summary);
});
