import { expect, test } from 'vitest';
import { writtenReferences } from '../writes/targets.ts';
import { bindNamed } from './bind.ts';
import { kindOf, reachesFiles } from './statementKind.ts';
import { splitsOddly } from './tokens.ts';
import { parseWrite } from './writeStatement.ts';

test.each([
  ['/* note */ insert ignore into `a``b` (id) values (1)', ['a`b'], ['a`b']],
  ['INSERT a SELECT * FROM b, c', ['a'], ['a', 'b', 'c']],
  ['REPLACE INTO shop.a SET id = 1, b = 2', ['a'], ['a']],
  ['UPDATE a SET x = (SELECT 1 FROM b), y = 2 WHERE z IN (1, 2)', ['a'], ['a', 'b']],
  ['UPDATE a x LEFT JOIN b AS y ON y.id = x.id, c SET y.n = x.n, y.m = 1 WHERE 1', ['b'], ['a', 'b', 'c']],
  ['UPDATE a JOIN b USING (id) SET n = 1', ['a', 'b'], ['a', 'b']],
  ['UPDATE a JOIN (SELECT id FROM b) d ON d.id = a.id SET a.n = 1', ['a'], ['a', 'b']],
  ['DELETE FROM a WHERE id IN (SELECT id FROM b)', ['a'], ['a', 'b']],
  ['DELETE x FROM a x LEFT JOIN b ON b.id = x.b_id WHERE b.id IS NULL', ['a'], ['a', 'b']],
  ['DELETE FROM x USING a x JOIN b ON 1', ['a'], ['a', 'b']],
  ['WITH old AS (SELECT 1) DELETE FROM a WHERE id IN (SELECT * FROM old)', ['a'], ['a']],
  ['DELETE FROM a WHERE YEAR(d) = EXTRACT(YEAR FROM e) ORDER BY x, y LIMIT 1', ['a'], ['a']],
  ['INSERT INTO a (x) SELECT x FROM b JOIN c ON 1 ON DUPLICATE KEY UPDATE x = 1, y = 2', ['a'], ['a', 'b', 'c']],
  ['TRUNCATE TABLE a', ['a'], ['a']],
])('%s', async (sql, written, named) => {
  const write = parseWrite(sql);
  expect(kindOf(sql)).toEqual({ kind: 'write' });
  expect(write.references.map(({ table }) => table)).toEqual(named);
  expect((await writtenReferences(write, async () => undefined)).map(({ reference }) => reference.table)).toEqual(
    written,
  );
});

test.each([
  ['-- UPDATE\n(SELECT 1) UNION (SELECT 2)', { kind: 'read' }],
  ['CREATE TEMPORARY TABLE IF NOT EXISTS t (id INT, b INT)', { kind: 'create_temporary', tables: ['t'] }],
  ['DROP TEMPORARY TABLE IF EXISTS a, b', { kind: 'drop_temporary', tables: ['a', 'b'] }],
  ['CREATE UNIQUE INDEX i ON t (id)', { kind: 'alter', tables: ['t'] }],
  ['ROLLBACK TO SAVEPOINT One', { kind: 'rollback_to', name: 'one' }],
  ['start transaction;', { kind: 'begin' }],
  ['START TRANSACTION READ WRITE', { kind: 'other', verb: 'START' }],
  ['CREATE TABLE t (id INT)', { kind: 'other', verb: 'CREATE' }],
  ['/*!50000 DROP TABLE t */', { kind: 'other', verb: '' }],
])('%s', (sql, kind) => {
  expect(kindOf(sql)).toEqual(kind);
});

test('placeholders are found by whole name, and never inside text or comments', () => {
  const values = new Map<string, unknown>([
    ['N_1', 1],
    ['N_10', "o'k"],
    ['ON', true],
    ['FROM', '5'],
  ]);
  expect(
    bindNamed(
      "SELECT :n_10, :N_1, ':N_1', `:N_1`, @a := :ON /* :X */ LIMIT :FROM, :N_1",
      (name) => values.get(name) as string,
    ),
  ).toBe("SELECT 'o''k', '1', ':N_1', `:N_1`, @a := '1' /* :X */ LIMIT 5, 1");
  expect(() => bindNamed('SELECT 1 LIMIT :N', () => '1; DROP TABLE a')).toThrow('not a count of rows');
  expect(() => bindNamed('SELECT :GONE', () => undefined)).toThrow(':GONE');
});

test("SQL that reaches the server's files is told from text that mentions it", () => {
  expect(reachesFiles("SELECT 1 INTO OUTFILE '/tmp/x'")).toBe(true);
  expect(reachesFiles("SELECT 'into outfile'")).toBe(false);
});

test('a word that touches a number is found, unless it is a plain name', () => {
  const odd = ['f 1.e()', 'f 1.1e()', 'f .1e()', '1.0FROM v', '1e1FROM v', '1e+1FROM v', '\\NFROM v', '/*!f 1.e()*/'];
  const plain = ['1.5e+3, 1e5, .5, 0x1f', '3d_model, t1.3d, t1.e, `t`.e', "'1.e(' FROM v", '\\N'];
  expect([...odd, ...plain].filter((sql) => splitsOddly(`SELECT ${sql}`))).toEqual(odd);
});
