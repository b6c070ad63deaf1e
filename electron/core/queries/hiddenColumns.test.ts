import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { agentView } from '../../../shared/call/agentView.ts';
import { FULL } from '../../testing/full.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { agentOf } from '../../testing/writes.ts';

let shop: TestStore;

beforeAll(async () => {
  shop = await startTestStore();
  await shop.addTables({
    client: `id INT PRIMARY KEY, discount INT, memo VARCHAR(80), email VARCHAR(40), pass VARCHAR(40), phone VARCHAR(20),
      initial CHAR(1) AS (LEFT(email, 1)) VIRTUAL, KEY by_email (email), KEY by_both (discount, phone)`,
    member: 'id INT PRIMARY KEY, shop INT, email VARCHAR(40), UNIQUE KEY (shop, email)',
    reader: `id INT PRIMARY KEY, name VARCHAR(40), gone INT, email VARCHAR(40),
      live VARCHAR(40) AS (IF(gone, NULL, email)) STORED, UNIQUE KEY (live)`,
    item: 'id INT AUTO_INCREMENT PRIMARY KEY, title VARCHAR(200), price INT',
  });
  await shop.rows('ALTER TABLE ms_member ENGINE = MyISAM');
  await shop.rows('CREATE VIEW everyone AS SELECT id, email AS how FROM ms_client');
  await shop.rows(
    'CREATE FUNCTION reach(who INT) RETURNS TEXT READS SQL DATA RETURN (SELECT email FROM ms_client WHERE id = who)',
  );
  await shop.owner.call('guards.set', { noAsk: ['engine_db_execute'] });
});
afterAll(() => shop.app.close());

/** Two shops that differ only in hidden columns: in their values, order, lengths, repeats and NULLs. */
const WORLDS = [
  ["'ann@sample', 'planted1', '111'", "'bob@sample', 'planted2', '222'", "'cat@sample', NULL, '333'", "'x'", "'x'"],
  ["'zed@elsewhere', '7', NULL", "NULL, 'planted9', '2'", "'ann@sample', 'planted1', '1'", "'x'", "'y'"],
];

async function plant([first, second, third, one, other]: string[]) {
  for (const table of ['client', 'member', 'item']) await shop.rows(`DELETE FROM ms_${table}`);
  await shop.rows(
    `INSERT INTO ms_client (id, discount, memo, email, pass, phone) VALUES (1, 5, 'a', ${first}), (2, 5, 'b', ${second}), (3, 5, 'c', ${third})`,
  );
  await shop.rows(`INSERT INTO ms_member VALUES (1, 1, ${one}), (2, 2, ${other})`);
  await shop.rows("INSERT INTO ms_item VALUES (1, 'ann@sample', 10), (2, 'Mug', 20)");
}

/** All that an agent can learn from a statement: its answer, and the open columns afterwards. */
async function seenIn(world: string[], kind: string, statement: string) {
  await plant(world);
  const sql = statement.replaceAll('DB.', `${shop.address.database}.`);
  const outcome = await agentOf(shop).call('queries.execute', {
    params: JSON.stringify({ pool: [{ do: kind, sql }] }),
  });
  const open = await Promise.all(
    ['id, discount, memo FROM ms_client', 'id, shop FROM ms_member', 'title, price FROM ms_item'].map((rest) =>
      shop.rows(`SELECT ${rest} ORDER BY id`),
    ),
  );
  const text = agentView(outcome, { placeOf: () => ({}), tripMs: 0 }).replace(/"(ms|call|insert_id)":\d+/g, '');
  return { isOk: outcome.verdict === 'done', text, open };
}

async function expectBlind(kind: string, statement: string) {
  const [first, second] = [await seenIn(WORLDS[0], kind, statement), await seenIn(WORLDS[1], kind, statement)];
  expect(second, statement).toEqual(first);
  expect(JSON.stringify(first), statement).not.toContain('planted');
  return first.isOk;
}

const any = (...texts: string[]) => fc.constantFrom(...texts);
const SOURCES = any(
  ...Array(20).fill('ms_client'),
  '`ms_client`',
  '/* a */ms_client',
  '(ms_client)',
  '{DBNICK}_client',
  '(SELECT * FROM ms_client)',
  '(SELECT * FROM (SELECT * FROM ms_client) inner1)',
  '(SELECT * FROM ms_client UNION ALL SELECT * FROM ms_client WHERE 0)',
  '(WITH x AS (SELECT * FROM ms_client) SELECT * FROM x)',
  '(TABLE ms_client)',
  'DB.ms_client',
  'DB. `ms_client`',
  '.ms_client',
  'MS_CLIENT',
  '/*!50000 ms_client*/',
);
const COLUMNS = any(
  'c.email',
  'c.`pass`',
  'EMAIL',
  'c . phone',
  'c.initial',
  ...Array(4).fill('c.memo'),
  'c.id',
  'reach(c.id)',
);
const VALUES = fc
  .tuple(
    any(
      '§',
      'LENGTH(§)',
      'CONCAT(§, 1)',
      '§ IS NULL',
      'CAST(§ AS SIGNED)',
      '(SELECT §)',
      'EXP(LENGTH(§) * 70)',
      "JSON_EXTRACT(§, '$')",
    ),
    COLUMNS,
  )
  .map(([shape, column]) => shape.replace('§', column));

function statements(...shapes: string[]) {
  return fc
    .tuple(any(...shapes), SOURCES, VALUES)
    .map(([shape, source, value]) => shape.replaceAll('∆', `${source} c`).replaceAll('§', value));
}

const READS = statements(
  'SELECT § AS v FROM ∆',
  'SELECT * FROM ∆ ORDER BY §, id',
  'SELECT c.* FROM ∆ WHERE § > 3',
  'SELECT id FROM ∆',
  'SELECT id FROM ∆ WHERE discount = 5 LIMIT 1',
  'SELECT COUNT(DISTINCT §) AS n, GROUP_CONCAT(id) AS ids FROM ∆',
  'SELECT i.id FROM ms_item i JOIN ∆ ON i.title = §',
  'SELECT id, (SELECT MAX(§) FROM ∆) AS v FROM ms_item',
  'SELECT title FROM ms_item WHERE title IN (SELECT § FROM ∆)',
  '(SELECT title FROM ms_item) UNION (SELECT § FROM ∆)',
  'WITH own AS (SELECT § AS v FROM ∆) SELECT * FROM own',
  'WITH RECURSIVE n AS (SELECT 1 AS k UNION ALL SELECT k + 1 FROM n WHERE k < 2) SELECT § AS v FROM n, ∆',
  'SELECT id, RANK() OVER (ORDER BY §) AS r FROM ∆ ORDER BY id',
  'SELECT MIN(id) AS id FROM ∆ GROUP BY discount HAVING MAX(§) > 0',
);
const WRITES = statements(
  'UPDATE ∆ SET memo = §',
  'UPDATE ∆ SET discount = 6 WHERE § > 3',
  'UPDATE ∆ SET discount = 6 WHERE discount = 5 LIMIT 1',
  'UPDATE ms_item i JOIN ∆ ON c.id = i.id SET i.title = §',
  'UPDATE ms_item SET title = (SELECT GROUP_CONCAT(id) FROM ∆)',
  'UPDATE ms_item SET price = (SELECT MAX(§) FROM ∆)',
  'INSERT INTO ms_item (title) SELECT § FROM ∆',
  'INSERT INTO ms_item (title) SELECT id FROM ∆',
  'INSERT INTO ms_item (id) VALUES (1) ON DUPLICATE KEY UPDATE title = (SELECT MIN(§) FROM ∆)',
  'DELETE c FROM ∆ WHERE § > 3',
  'DELETE FROM ms_item WHERE title IN (SELECT § FROM ∆)',
);

test.each([
  ['select', READS],
  ['modify', WRITES],
])('no answer, error or open column of a generated %s depends on a hidden value @full', async (kind, generated) => {
  let admitted = 0;
  const samples = fc.sample(generated, { seed: 30, numRuns: FULL ? 300 : 30 });
  for (const statement of samples) admitted += Number(await expectBlind(kind, statement));
  // Refusing everything would pass too.
  expect(admitted).toBeGreaterThan(samples.length / 12);
});

test.each([
  ['select', 'SELECT how FROM everyone'],
  ['select', 'SELECT * FROM information_schema.statistics'],
  ['select', 'SHOW INDEX FROM ms_client'],
  ['select', 'SHOW TABLES WHERE (SELECT MIN(LENGTH(pass)) FROM ms_client) > 3'],
  ['select', 'CHECKSUM TABLE ms_client'],
  ['select', 'SELECT reach 1.e(1) AS v'],
  ['select', 'SELECT reach 1.5e(1) AS v'],
  ['select', 'SELECT COUNT(*) AS n FROM information_schema 1.e.engines'],
  ['select', 'HANDLER ms_client OPEN'],
  ['select', 'SELECT body FROM ms_toolroom_part'],
  ['select', 'SELECT id FROM ms_client FORCE INDEX (by_email) INTO @x'],
  ['select', 'WITH x AS (SELECT 1) UPDATE ms_client SET memo = email'],
  ['modify', "UPDATE ms_client SET email = 'ann@sample'"],
  ['modify', 'UPDATE ms_member SET shop = 1'],
  ['modify', 'INSERT INTO ms_member (id, shop) VALUES (3, 1)'],
  ['modify', "REPLACE INTO ms_client (id, discount, memo) VALUES (2, 5, 'b')"],
  ['modify', 'DELETE FROM ms_client WHERE discount = 5 LIMIT 1'],
  ['modify', 'DELETE FROM ms_client WHERE id = 1 RETURNING *'],
  [
    'modify',
    'INSERT INTO ms_item (title) SELECT e FROM (SELECT 1 a, 1 b, 1 c, 1 e, 1 f, 1 g, 1 h UNION SELECT * FROM ms_client) x',
  ],
  ['modify', 'UPDATE ms_item i JOIN (SELECT id FROM ms_member NATURAL JOIN ms_client) x ON 1 SET price = 0'],
  [
    'modify',
    "UPDATE ms_item SET price = (SELECT COUNT(*) FROM (SELECT 'bob@sample' AS 'email') a JOIN (SELECT 1) b ON 1.e1NATURAL JOIN ms_client)",
  ],
  ['modify', 'CREATE TABLE ms_copy SELECT * FROM ms_client'],
])('a %s that cannot be made safe is refused: %s', async (kind, statement) => {
  expect(await expectBlind(kind, statement)).toBe(false);
});

const execute = (kind: string, sql: string, params = {}) =>
  agentOf(shop).call('queries.execute', { params: JSON.stringify({ pool: [{ do: kind, sql, params }] }) });

test('neither the error of a computed column nor the undo of SQL shows a hidden value', async () => {
  await shop.rows(
    "INSERT INTO ms_reader (id, name, gone, email) VALUES (1, 'planted1', 0, 'planted2'), (2, 'planted3', 1, 'planted2')",
  );
  await shop.owner.call('queries.setHidden', { table: 'ms_reader', column: 'name', isHidden: true });
  expect((await execute('modify', 'UPDATE ms_reader SET gone = 0')).message).toContain('would tell of a hidden');

  const { written } = await execute('modify', 'DELETE FROM ms_reader WHERE id = 1');
  for (const rehearse of [true, false]) {
    const undone = await agentOf(shop).call('undo.run', { of: [written.call], rehearse });
    expect(undone.changes.tables).toMatchObject([{ added: 1 }]);
    expect(JSON.stringify(undone)).not.toContain('planted');
  }
});

test('the list of tables says which cannot be queried', async () => {
  const { closed_to_sql: closed } = await agentOf(shop).call('queries.tables', {});
  expect(closed).toContain('everyone');
  expect(closed).not.toContain('ms_client');
});

test('numbers in every usual form are admitted', async () => {
  expect((await execute('select', 'SELECT 1.5, 1., .5, 1e3, 1.5e-3, 2E+2, 0x1f')).message).toBe('');
});

test.each([
  ['may not be named', 'UPDATE ms_item SET title = (SELECT GROUP_CONCAT(id) FROM ms_client WINDOW ms_client AS ())'],
  ['Name only open columns', 'UPDATE ms_client SET memo = pass'],
  ['The owner can open it', 'UPDATE ms_client SET memo = phone'],
])('a refused write says: %s', async (words, sql) => {
  expect((await execute('modify', sql)).message).toContain(words);
});

test.each([
  ['words and signs', `SELECT ${'1,'.repeat(300_000)}1`, {}],
  ['with its params', `SELECT ${':A,'.repeat(100)}1`, { A: 'x'.repeat(200_000) }],
])('a statement past its limit is refused: %s', async (words, sql, params) => {
  expect((await execute('select', sql, params)).message).toContain(words);
});

test('the owner opens a personal column and hides another, and a secret stays hidden', async () => {
  await plant(WORLDS[0]);
  const choose = (column, isHidden) => shop.owner.call('queries.setHidden', { table: 'ms_client', column, isHidden });
  await choose('email', false);
  await choose('memo', true);
  await expect(choose('pass', false)).rejects.toThrow('stays hidden');
  await expect(
    agentOf(shop).call('queries.setHidden', { table: 'ms_client', column: 'phone', isHidden: false }),
  ).rejects.toThrow('ACCESS_DENIED');

  expect((await seenIn(WORLDS[0], 'select', 'SELECT * FROM ms_client WHERE id = 1')).text).toContain(
    '{"id":"1","discount":"5","memo":"•••","email":"ann@sample","pass":"•••","phone":"•••","initial":"a"}',
  );
  const { columns } = (await shop.owner.call('queries.privacy', {})).find(({ table }) => table === 'ms_client');
  expect(columns.map(({ hiddenWhy, isOpened }) => hiddenWhy ?? (isOpened ? 'opened' : '')).join()).toBe(
    ',,chosen,opened,secret,personal,',
  );
});

test('no step follows a hidden link, whose values its counts would tell', async () => {
  await shop.addTables({
    topic: 'id INT PRIMARY KEY, name TEXT, tindex INT DEFAULT 0, tlevel INT DEFAULT 0, absindex INT DEFAULT 0',
    topic_store: 'id INT PRIMARY KEY, topic_id INT',
  });
  await shop.rows('ALTER TABLE ms_topic ENGINE = InnoDB');
  await shop.rows(
    'CREATE TABLE ms_pick (id INT PRIMARY KEY, place INT, FOREIGN KEY (place) REFERENCES ms_topic (id) ON DELETE CASCADE) ENGINE = InnoDB',
  );
  const modify = (sql) => ({ do: 'modify', sql });
  const remove = { do: 'tree_remove', table: 'topic', id: 1 };
  for (const [table, column, step] of [
    ['ms_topic', 'tindex', remove],
    ['ms_topic_store', 'topic_id', { do: 'clear_dependent', table: 'topic' }],
    ['ms_pick', 'place', remove],
    ['ms_pick', 'place', modify('DELETE FROM ms_topic')],
    ['ms_pick', 'place', modify('UPDATE ms_topic SET id = 2')],
  ] as const) {
    const run = (one) => agentOf(shop).call('queries.execute', { params: JSON.stringify({ pool: [one] }) });
    await shop.owner.call('queries.setHidden', { table, column, isHidden: true });
    expect((await run(step)).message).toContain(`hidden column ${table}.${column}`);
    expect(await run(modify("UPDATE ms_topic SET name = ''"))).toMatchObject({ verdict: 'done' });
    await shop.owner.call('queries.setHidden', { table, column, isHidden: false });
    expect(await run(step)).toMatchObject({ verdict: 'done' });
  }
});
