import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FULL } from '../../testing/full.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool } from '../../testing/writes.ts';
import { Catalog } from '../sql/catalog.ts';
import { ModuleConnection } from '../sql/moduleConnection.ts';
import { classify } from './classify.ts';

/** Each type with three values. */
const TYPES = [
  ['INT', '1', '2', 'NULL'],
  ['BIGINT UNSIGNED', '18446744073709551615', '0', '7'],
  ['DECIMAL(12,4) NOT NULL DEFAULT 1.5', '1.1', '-0.00005', '3'],
  ['FLOAT', '1.1', '16777217', '1e-30'],
  ['DOUBLE', '0.1e0 + 0.2e0', '1e300', '-1'],
  ['BIT(64)', "b'101'", '18446744073709551615', '0'],
  ['DATETIME(6)', "'2026-03-01 10:00:00.000001'", "'1000-01-01'", 'NULL'],
  ['TIMESTAMP(3) NULL', "'2026-03-29 02:30:00.5'", "'2001-01-01'", 'NULL'],
  ['TIME(2)', "'-838:59:59'", "'00:00:00.01'", "'10:00'"],
  ['YEAR', '0', '1999', '2155'],
  ["ENUM('2', '1', 'Ї')", "'1'", '1', "'Ї'"],
  ["SET('a', 'b')", "'a,b'", "''", "'b'"],
  ['VARCHAR(9) CHARACTER SET cp1251', "X'C098E0'", "'Їжа'", "'?'"],
  ['TEXT CHARACTER SET cp1251', "X'98'", "'a '", "''"],
  ['VARCHAR(9) CHARACTER SET latin1', "X'819DFF'", "'é'", 'NULL'],
  ['VARCHAR(9) CHARACTER SET cp932', "X'879A'", "X'81E6'", "'a'"],
  ['VARCHAR(9) CHARACTER SET utf16', "'😀'", "'a'", "''"],
  ['VARCHAR(9) CHARACTER SET utf8mb3', "X'EDA0BDEDB880'", "X'EFBFBD'", "'o''k'"],
  ['VARCHAR(9) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin', "'😀'", "X'005C'", "X'EFBBBF'"],
  ['BINARY(3)', "X'FE'", "X'FF00'", "''"],
  ['MEDIUMBLOB', "REPEAT(X'FF', 100001)", "X'FE'", 'NULL'],
  ['JSON', `'{"a": [1.5, null]}'`, `'"Ї"'`, 'NULL'],
  ['POINT', 'POINT(1, 2)', 'POINT(0.1, -3)', 'NULL'],
];

/** What else the table has. The server fills `made`, so its values differ between two runs. */
const KEYS = [
  'PRIMARY KEY (id)',
  'made DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6), PRIMARY KEY (made, id), KEY (id)',
  'made VARCHAR(36) NOT NULL DEFAULT (UUID()) PRIMARY KEY, KEY (id)',
  'made TIMESTAMP(6) NULL DEFAULT NULL ON UPDATE CURRENT_TIMESTAMP(6), UNIQUE (id)',
  'made INT INVISIBLE DEFAULT 4, PRIMARY KEY (id)',
  'made INT AUTO_INCREMENT PRIMARY KEY, UNIQUE (id)',
  'made INT AS (id * 2) VIRTUAL, PRIMARY KEY (id)',
  'KEY (id)',
];
const HINTS = [
  '',
  'USE INDEX FOR JOIN ()',
  'USE KEY FOR ORDER BY ()',
  'USE INDEX FOR GROUP BY () USE INDEX FOR JOIN ()',
];

/** `%a` is an alias, `%c` a column, `%h` a hint, `%p` a list of partitions and `%v` a value. */
const STATEMENTS = [
  'UPDATE ms_any SET %c = %v WHERE id < 3',
  'UPDATE /*+ NO_ICP(%a) */ ms_any %p %a %h SET %a.%c = %v, n = n + 1 WHERE %a.id > 1',
  'UPDATE ms_any AS %a %h JOIN ms_other o ON o.id = %a.id SET %c = %v, o.m = 0',
  'UPDATE ms_any SET n = 5, %c = DEFAULT WHERE %c IS NOT NULL ORDER BY id LIMIT 2',
  "UPDATE ms_any SET id = id + 10, %c = %v WHERE LCASE('A') = 'a' AND id = 2",
  'UPDATE ms_any SET n = FOUND_ROWS() WHERE id = 1',
  'DELETE FROM ms_any %p WHERE %c IS NULL OR id = 1',
  'DELETE %a FROM ms_any one JOIN ms_any %p %a %h ON %a.id = one.id + 1',
  'DELETE FROM %a.*, o USING ms_other o, ms_any AS %a %h WHERE o.id = %a.id',
  'INSERT INTO ms_any %p (id, %c) VALUES (7, %v), (8, DEFAULT)',
  'INSERT INTO ms_any VALUES (7, 1, %v)',
  'INSERT INTO ms_any SET ms_any.id = 7, ms_any.%c = %v, n = ms_any.id + 1',
  'INSERT INTO ms_any (ms_any.id, %c) VALUES (n + 9, %v)',
  'INSERT INTO ms_any (id, %c) SELECT id + 10, %a.%c FROM ms_any %a %h',
  'INSERT INTO ms_any (id, %c) VALUES (1, %v), (7, %v) ON DUPLICATE KEY UPDATE %c = VALUES(%c), n = n + 1',
  'INSERT INTO ms_any (id, n) SELECT %a.id, m FROM ms_other %a ON DUPLICATE KEY UPDATE n = %a.m',
  'INSERT INTO ms_any (id, n) VALUES (1, 5), (1, 1), (7, 1), (7, 2) ON DUPLICATE KEY UPDATE n = VALUES(n)',
  'REPLACE INTO ms_any (id, %c) VALUES (2, %v)',
  "INSERT IGNORE INTO ms_any (id, n) VALUES (1, 1), (7, '1x')",
];
const BEFORE = 'SELECT SQL_CALC_FOUND_ROWS id FROM ms_other ORDER BY id LIMIT 1';
const AFTER = 'SELECT @@warning_count AS warnings';

let shop: TestStore;
let tool: Awaited<ReturnType<typeof addSqlTool>>;
let bare: ModuleConnection;
/** The server's keywords that may stand unquoted as an alias and as a column. */
const words: string[] = [];

beforeAll(async () => {
  shop = await startTestStore();
  tool = await addSqlTool(shop);
  bare = new ModuleConnection(shop.store);
  await bare.setUp();
  await shop.addTables({ other: 'id INT PRIMARY KEY, m INT' });
  for (const [word] of await bare.cells('SELECT LOWER(word) FROM information_schema.keywords ORDER BY 1')) {
    const probe = `SELECT 1 FROM (SELECT 1 AS ${word}) ${word} WHERE ${word}.${word} = ${word}`;
    if (/^\w+$/.test(word) && word !== 'id' && (await bare.send(probe).catch(() => false))) words.push(word);
  }
});
afterAll(async () => {
  bare.close();
  await shop.app.close();
});

test('every keyword that the server takes as a name is read as one', async () => {
  const catalog = new Catalog(shop.store, async () => bare);
  await bare.send(`CREATE TABLE ms_words (${words.map((word) => `\`${word}\` BIT`)}) ENGINE = MyISAM`);
  const misread = [];
  for (const word of words) {
    for (const sql of [
      `DELETE o, ${word} FROM ms_other o JOIN ms_words ${word} ON ${word} = 1`,
      `UPDATE ms_words ${word}, ms_other o SET ${word} = ${word}, m = 1 WHERE ${word} = 1`,
    ]) {
      const { unrecordable, write } = await classify(bare, catalog, { kind: 'write', sql });
      if (unrecordable.length > 0 || write.targets.length !== 2) misread.push(sql);
    }
  }
  expect(words.length).toBeGreaterThan(300);
  expect(misread).toEqual([]);
});

const anyCase = fc.record({
  keys: fc.constantFrom(...KEYS),
  hint: fc.constantFrom(...HINTS),
  storage: fc.constantFrom('MyISAM', 'InnoDB', 'partitioned'),
  picks: fc.array(fc.nat(9999), { minLength: 4, maxLength: 4 }),
});

async function check({ statement, type: [type, ...values], keys, hint, storage, picks }) {
  const awkward = words.filter((word) => /^(duplicate|returning|value|quick|truncate|offset|no|end)$/.test(word));
  const [alias, column] = picks.map((pick) =>
    (pick % 2 ? words : awkward).at((pick >> 1) % (pick % 2 ? words : awkward).length),
  );
  const isPartitioned = storage === 'partitioned' && type !== 'POINT' && !/made.*PRIMARY KEY,/.test(keys);
  const fills = { a: alias, c: column, h: hint, p: isPartitioned ? 'PARTITION (p0)' : '' };
  let pick = picks[2];
  const sql = statement.replace(/%(\w)/g, (_, mark) => fills[mark] ?? values[pick++ % 3]);
  await bare.send('DROP TABLE IF EXISTS ms_any');
  await bare.send(`CREATE TABLE ms_any (id INT NOT NULL, n INT DEFAULT 0, \`${column}\` ${type}, ${keys})
    ${isPartitioned ? 'ENGINE = InnoDB PARTITION BY HASH (id) PARTITIONS 1' : `ENGINE = ${storage === 'MyISAM' ? storage : 'InnoDB'}`}`);
  const reset = async () => {
    for (const table of ['ms_any', 'ms_other']) await bare.send(`TRUNCATE ${table}`);
    await bare.send('INSERT INTO ms_other VALUES (1, 4), (2, 5), (9, 6)');
    // Not every server takes every value.
    for (const [at, value] of values.entries())
      await bare.send(`INSERT IGNORE INTO ms_any (id, n, \`${column}\`) VALUES (${at + 1}, 1, ${value})`);
  };
  const cell = /FLOAT/.test(type) ? `\`${column}\` + 0e0` : `\`${column}\``;
  const stored = async (withMade = keys.includes('made')) => ({
    any: (await bare.cells(`SELECT id, n, MD5(CAST(${cell} AS BINARY)) ${withMade ? ', made' : ''} FROM ms_any`))
      .map(String)
      .sort(),
    other: await bare.cells('SELECT * FROM ms_other ORDER BY id'),
  });

  await reset();
  await bare.send(BEFORE);
  const answer = await bare.send(sql).then(
    ({ affectedRows, warnings }) => [
      affectedRows,
      [{ warnings: String(warnings.filter(([, , text]) => !text.includes('FOUND_ROWS() is deprecated')).length) }],
    ],
    (error) => [`SQL error ${error.errno}`.slice(0, 14)],
  );
  const wanted = await stored(false);

  await reset();
  const before = await stored();
  const rehearsed = await tool.run([BEFORE, sql, AFTER], { catches: true, rehearse: true });
  expect(await stored(), sql).toEqual(before);
  const real = await tool.run([BEFORE, sql, AFTER], { catches: true });
  const after = await stored();
  expect(JSON.parse(real.detail).seen.slice(1, 1 + answer.length), sql).toEqual(answer);
  // A statement that fails may be stopped before its first row.
  if (answer.length > 1) expect(await stored(false), sql).toEqual(wanted);

  const counts = (changes) => changes?.tables.map(({ rows: _, ...counted }) => counted) ?? [];
  const changed = Object.keys(before).filter((table) => String(before[table]) !== String(after[table]));
  expect(real.written?.unrecorded, sql).toBeUndefined();
  expect(
    counts(real.written)
      .map(({ table }) => table)
      .sort(),
    sql,
  ).toEqual(changed);
  if (!isPartitioned)
    expect([rehearsed.verdict, counts(rehearsed.rehearsal)], `${sql} ${rehearsed.text}`).toEqual([
      real.verdict,
      counts(real.written),
    ]);
  if (!real.written) return;
  const undone = await tool.undo(real);
  expect([undone.state, await stored()], sql).toEqual(['done', before]);
  expect([(await tool.undo(undone)).state, await stored()], sql).toEqual(['done', after]);
}

test('a statement does what it does by itself, is rehearsed and recorded, and is undone byte for byte @full', {
  timeout: 600_000,
}, async () => {
  const seed = Number(process.env.TOOLROOM_SEED ?? 24);
  const cases = fc.sample(anyCase, { seed, numRuns: FULL ? 400 : 46 });
  for (const [at, drawn] of cases.entries()) {
    // Each type and each statement has its turn, however few the runs.
    const one = { ...drawn, type: TYPES[at % TYPES.length], statement: STATEMENTS[at % STATEMENTS.length] };
    await check(one).catch((error) =>
      expect
        .soft(
          error,
          `${error.message} ${JSON.stringify([one.type[0], one.keys, one.storage, error.actual, error.expected])}`,
        )
        .toBeUndefined(),
    );
  }
});
