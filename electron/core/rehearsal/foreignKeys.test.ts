import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool } from '../../testing/writes.ts';

let shop: TestStore;
let tool: Awaited<ReturnType<typeof addSqlTool>>;

beforeAll(async () => {
  shop = await startTestStore();
  await shop.addTables({
    head: 'id INT PRIMARY KEY, name CHAR(9)',
    body: 'id INT PRIMARY KEY, head INT, FOREIGN KEY (head) REFERENCES ms_head (id) ON DELETE CASCADE ON UPDATE CASCADE',
    tail: 'id INT PRIMARY KEY, body INT, FOREIGN KEY (body) REFERENCES ms_body (id) ON DELETE SET NULL',
    lease: 'id INT PRIMARY KEY, body INT, FOREIGN KEY (body) REFERENCES ms_body (id)',
  });
  tool = await addSqlTool(shop);
});
afterAll(() => shop.app.close());
beforeEach(async () => {
  for (const table of ['lease', 'tail', 'body', 'head']) await shop.rows(`DELETE FROM ms_${table}`);
  await shop.rows("INSERT INTO ms_head VALUES (1, 'a'), (2, 'b')");
  await shop.rows('INSERT INTO ms_body VALUES (1, 1), (2, 1), (3, 2)');
  await shop.rows('INSERT INTO ms_tail VALUES (1, 1), (2, 3)');
  await shop.rows('INSERT INTO ms_lease VALUES (1, 3)');
});

const byTable = ({ tables }) => Object.fromEntries(tables.map(({ table, ...changes }) => [table, changes]));

test.each([
  [['DELETE FROM ms_head WHERE id = 1', 'SELECT * FROM ms_tail ORDER BY id']],
  [["UPDATE ms_head SET name = 'c'", 'UPDATE ms_body SET head = 2']],
  [["INSERT INTO ms_head VALUES (3, 'c')", 'INSERT INTO ms_body VALUES (4, 3), (5, NULL)']],
  [['DELETE FROM ms_lease', 'DELETE FROM ms_head']],
  [['SET foreign_key_checks = 0', 'DELETE FROM ms_head WHERE id = 2']],
])('a rehearsal shows what foreign keys make of %j', async (statements) => {
  const rehearsed = await tool.run(statements, { rehearse: true });
  const real = await tool.run(statements);
  expect([byTable(rehearsed.rehearsal), rehearsed.detail]).toEqual([byTable(real.written), real.detail]);
});

test.each(['DELETE FROM ms_head WHERE id = 2', 'INSERT INTO ms_body VALUES (4, 9)', 'UPDATE ms_tail SET body = 9'])(
  'a rehearsal fails where a foreign key refuses %s',
  async (statement) => {
    expect(wordsOf(await tool.run(statement, { rehearse: true }))).toContain('A foreign key would refuse');
    expect(wordsOf(await tool.run(statement))).toContain('foreign key constraint fails');
  },
);

test.each(['UPDATE ms_head SET id = 7 WHERE id = 1', 'TRUNCATE ms_head', "REPLACE INTO ms_head VALUES (1, 'a')"])(
  'a rehearsal says that it cannot follow %s',
  async (statement) =>
    expect(await tool.run(statement, { rehearse: true })).toMatchObject({ verdict: 'not_rehearsable' }),
);
