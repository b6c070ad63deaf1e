import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { layOut } from '../../../shared/registry/tree.ts';
import { FULL } from '../../testing/full.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, agentOf, checksums } from '../../testing/writes.ts';
import { writeOption } from '../store/options.ts';

let shop: TestStore;
let tool: Awaited<ReturnType<typeof addSqlTool>>;
let php: ReturnType<typeof sandboxOf>;

beforeAll(async () => {
  shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({
    brand: 'id INT PRIMARY KEY, name VARCHAR(20), code VARCHAR(9) UNIQUE, price DECIMAL(8,2), api_key VARCHAR(9)',
    store: 'id INT PRIMARY KEY, brand_id INT',
    branch: 'id INT PRIMARY KEY, kind INT NOT NULL DEFAULT 0, tindex INT, tlevel INT, absindex INT',
    line: 'id INT PRIMARY KEY, list INT, pos INT',
    odd: 'id INT AUTO_INCREMENT PRIMARY KEY, f FLOAT, d DOUBLE, big BIGINT UNSIGNED, bits BIT(64), raw BLOB, day DATE, stamp TIMESTAMP(3) NULL, doc JSON, word VARCHAR(9) CHARACTER SET cp1251, edited DATETIME(6) ON UPDATE CURRENT_TIMESTAMP(6)',
  });
  tool = await addSqlTool(shop);
  php = sandboxOf(shop);
});
afterAll(() => shop.app.close());
beforeEach(async () => {
  for (const table of ['brand', 'store', 'branch', 'line']) await shop.rows(`DELETE FROM ms_${table}`);
  await shop.rows("INSERT INTO ms_brand VALUES (1, 'Oak', 'a', 10, 'old'), (2, 'Elm', 'b', 20, '')");
});

const brands = async () =>
  (await shop.rows('SELECT id, name, price FROM ms_brand ORDER BY id')).map((row) => Object.values(row).join());
const act = (body: string) => php.run(`${body} return ['result' => true];`);

test('a call shows its rows by name, masks secrets, and names only the tables that ended differently', async () => {
  const outcome = await tool.run([
    "UPDATE ms_brand SET price = 0, api_key = 'new' WHERE id = 1",
    'INSERT INTO ms_store VALUES (1, 1)',
    'DELETE FROM ms_store',
  ]);
  const changed = [
    {
      name: 'Oak',
      before: { id: '1', price: '10.00', api_key: '•••' },
      after: { id: '1', price: '0.00', api_key: '•••' },
    },
  ];
  const tables = [
    { table: 'brand', added: 0, changed: 1, removed: 0, rows: { key: ['id'], added: [], changed, removed: [] } },
  ];

  expect(outcome.changedTables).toEqual(['brand']);
  expect(outcome.written.tables).toEqual(tables);
  expect((await tool.run('UPDATE ms_brand SET price = price')).written).toBeUndefined();
});

test('every kind of value comes back exactly', async () => {
  await tool.run([
    "SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'",
    `INSERT INTO ms_odd VALUES (0, 1234567.9, 0.1e0 + 0.2e0, 18446744073709551615, 18446744073709551615, X'00FF5C27', '0000-00-00', '2026-10-25 03:30:00.125', '[9007199254740993]', 'Їжа', '2020-01-01')`,
  ]);
  const read = () =>
    shop.rows('SELECT id, f + 0e0 AS f, d, big, HEX(bits), HEX(raw), day, stamp, doc, HEX(word), edited FROM ms_odd');
  const before = await read();
  expect(before).toHaveLength(1);

  for (const sql of [
    'DELETE FROM ms_odd',
    "UPDATE ms_odd SET f = 1, d = 1, big = 1, bits = 1, raw = '', day = NULL, stamp = NULL, doc = '1', word = ''",
  ]) {
    await tool.undo(await tool.run(sql));
    expect(await read()).toEqual(before);
  }
});

test('a value changed since is a conflict: nothing is written until a person skips it', async () => {
  const call = await tool.run("UPDATE ms_brand SET price = 0, name = 'x'");
  await shop.rows('UPDATE ms_brand SET price = 5 WHERE id = 2');
  const conflicts = [
    {
      kind: 'changed',
      table: 'brand',
      key: { id: '2' },
      values: [{ column: 'price', before: '20.00', after: '0.00', now: '5.00' }],
    },
  ];

  expect(await tool.undo(call, { rehearse: true })).toMatchObject({
    state: 'rehearsed',
    conflicts,
    changes: { tables: [{ changed: 1 }] },
  });
  expect(await tool.undo(call)).toMatchObject({ state: 'conflicts', conflictCount: 1 });
  await expect(agentOf(shop).call('undo.run', { of: [call.written.call], skipConflicts: true })).rejects.toThrow(
    'Only a person',
  );
  expect(await brands()).toEqual(['1,x,0.00', '2,x,5.00']);

  await tool.undo(call, { skipConflicts: true });
  expect(await brands()).toEqual(['1,Oak,10.00', '2,x,5.00']);
  await shop.rows('UPDATE ms_brand SET price = 0 WHERE id = 2');
  expect(await tool.undo(call)).toMatchObject({ state: 'done', things: { back: 1 } });
  await expect(tool.undo(call)).rejects.toThrow('undone already');
});

test.each([
  ['INSERT INTO ms_brand (id) VALUES (3)', 'INSERT INTO ms_store VALUES (1, 3)', { kind: 'referred', other: 'store' }],
  ['INSERT INTO ms_brand (id) VALUES (3)', 'UPDATE ms_brand SET price = 1', { kind: 'changed' }],
  ['DELETE FROM ms_brand WHERE id = 2', 'INSERT INTO ms_brand (id) VALUES (2)', { kind: 'taken' }],
  ['DELETE FROM ms_brand WHERE id = 2', "UPDATE ms_brand SET code = 'B'", { kind: 'taken', name: 'Elm' }],
  ['UPDATE ms_brand SET price = 1 WHERE id = 2', 'DELETE FROM ms_brand', { kind: 'removed' }],
])('after %s, %s is a conflict', async (sql, later, conflict) => {
  const call = await tool.run(sql);
  await shop.rows(later);
  const sums = await checksums(shop, ['brand', 'store']);
  expect(await tool.undo(call)).toMatchObject({ state: 'conflicts', conflicts: [conflict] });
  expect(await checksums(shop, ['brand', 'store'])).toEqual(sums);
});

test.each(['DELETE FROM ms_store', 'UPDATE ms_store SET brand_id = 1'])(
  'after %s, a row does not go back to a parent that was deleted since',
  async (sql) => {
    await shop.rows('INSERT INTO ms_store VALUES (1, 2), (2, 9), (3, 0), (4, NULL), (5, 1)');
    const call = await tool.run(sql);
    await shop.rows('DELETE FROM ms_brand WHERE id = 2');

    expect(await tool.undo(call)).toMatchObject({
      state: 'conflicts',
      conflicts: [{ kind: 'orphaned', key: { id: '1' }, other: 'brand' }],
    });
    await tool.undo(call, { skipConflicts: true });
    const rows = await shop.rows('SELECT brand_id FROM ms_store WHERE id > 1 ORDER BY id');
    expect(rows.map(({ brand_id }) => brand_id)).toEqual([9, 0, null, 1]);
    expect(await shop.rows('SELECT id FROM ms_store WHERE brand_id = 2')).toEqual([]);
  },
);

test('a row goes back together with the parent that a later call removed, and a redo needs its parent too', async () => {
  const added = await tool.run('INSERT INTO ms_store VALUES (1, 2)');
  const calls = [await tool.run('DELETE FROM ms_store'), await tool.run('DELETE FROM ms_brand WHERE id = 2')];
  expect(await tool.undo(calls[0])).toMatchObject({ conflicts: [{ kind: 'orphaned' }] });
  expect(await tool.undo(added, { of: calls.map(({ written }) => written.call) })).toMatchObject({ state: 'done' });

  const undone = await tool.undo(added);
  await shop.rows('DELETE FROM ms_brand WHERE id = 2');
  expect(await tool.undo(undone)).toMatchObject({ conflicts: [{ kind: 'orphaned', other: 'brand' }] });
});

test('a row without a key does not go back to a deleted parent either', async () => {
  await shop.addTables({ tag: 'brand_id INT, word VARCHAR(9)' });
  await shop.rows("INSERT INTO ms_tag VALUES (1, 'a'), (2, 'b'), (2, 'b'), (9, 'c')");
  const call = await tool.run('DELETE FROM ms_tag');
  await shop.rows('DELETE FROM ms_brand WHERE id = 2');

  expect(await tool.undo(call, { skipConflicts: true })).toMatchObject({ conflicts: [{ kind: 'orphaned' }] });
  expect(await shop.rows('SELECT word FROM ms_tag ORDER BY word')).toEqual([{ word: 'a' }, { word: 'c' }]);
  await shop.rows('DROP TABLE ms_tag');
});

test('when a conflict keeps a removed parent out, the rows that went with it stay out too', async () => {
  await shop.rows('INSERT INTO ms_store VALUES (1, 1), (2, 2)');
  const call = await tool.run(['DELETE FROM ms_store', 'DELETE FROM ms_brand']);
  await shop.rows("INSERT INTO ms_brand (id, code) VALUES (3, 'b')");

  expect(await tool.undo(call, { skipConflicts: true })).toMatchObject({
    conflicts: [{ kind: 'taken' }, { kind: 'orphaned', table: 'store' }],
  });
  expect(await shop.rows('SELECT id FROM ms_store')).toEqual([{ id: 1 }]);
});

test('rows that the call itself linked, or that referred to a removed row all along, are no conflict', async () => {
  expect(
    await tool.undo(await tool.run(['INSERT INTO ms_brand (id) VALUES (3)', 'INSERT INTO ms_store VALUES (1, 3)'])),
  ).toMatchObject({ state: 'done' });
  await shop.rows('INSERT INTO ms_store VALUES (2, 2)');
  const undone = await tool.undo(await tool.run('DELETE FROM ms_brand WHERE id = 2'));
  expect(await tool.undo(undone)).toMatchObject({ state: 'done' });
  expect(await brands()).toEqual(['1,Oak,10.00']);
});

test("a workspace's added row is held by its own person's later rows only", async () => {
  const workspace = 'user_id INT, id INT NOT NULL, store_id INT, UNIQUE (user_id, id)';
  await shop.addTables({ u_store: workspace, u_store_info: workspace });
  const call = await tool.run('INSERT INTO ms_u_store VALUES (1, 1, NULL)');
  await shop.rows('INSERT INTO ms_u_store_info VALUES (2, 1, 1)');
  expect(await tool.undo(call, { rehearse: true })).toMatchObject({ conflictCount: 0 });
  await shop.rows('INSERT INTO ms_u_store_info VALUES (1, 1, 1)');
  expect(await tool.undo(call)).toMatchObject({ conflicts: [{ kind: 'referred', other: 'u_store_info' }] });
});

test('a statement whose tables cannot all be locked is recorded all the same', async () => {
  const call = await tool.run(
    'INSERT INTO ms_store WITH c AS (SELECT id FROM ms_brand) SELECT a.id, b.id FROM c a JOIN c b USING (id)',
  );
  expect(call.written.tables).toMatchObject([{ table: 'store', added: 2 }]);
});

test('unique values that were swapped go back', async () => {
  const sums = await checksums(shop, ['brand']);
  await tool.undo(
    await tool.run([
      "UPDATE ms_brand SET code = 't' WHERE id = 1",
      "UPDATE ms_brand SET code = 'a' WHERE id = 2",
      "UPDATE ms_brand SET code = 'b' WHERE id = 1",
    ]),
  );
  expect(await checksums(shop, ['brand'])).toEqual(sums);
});

test("a conversation is undone as one, and a row's history says who changed it, when and from what", async () => {
  const agent = agentOf(shop, 1, 'sample-prices');
  const ids = [];
  for (const price of [11, 12])
    ids.push(
      (await agent.call('tools.run', tool.request(`UPDATE ms_brand SET price = ${price} WHERE id = 1`))).written.call,
    );

  const undone = await shop.owner.call('undo.run', { of: { conversation: 'sample-prices' } });

  expect(await brands()).toEqual(['1,Oak,10.00', '2,Elm,20.00']);
  await shop.app.thingIndex.catchUp(60_000);
  const { thing, entries } = await shop.owner.call('history.ofThing', { table: 'brand', id: '1' });
  expect(thing.name).toBe('Oak');
  expect(entries.slice(0, 3)).toMatchObject([
    { call: { command: 'tool_undo', undoes: ids }, putBack: 'yes' },
    { call: { login: 'admin', client: 'sample agent', undoneBy: undone.written.call }, putBack: 'undone' },
    { call: { id: ids[0] } },
  ]);
  await tool.undo(undone);
  expect(await shop.owner.call('activity.calls', { filter: { id: ids[0] } })).toMatchObject([{ undoneBy: undefined }]);
});

test('an employee sees counts, and undoes only their own call while they hold its command', async () => {
  const userId = await shop.addUser('clerk');
  const grant = await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
  const clerk = shop.as(userId);
  const [own, again] = [
    await tool.run('UPDATE ms_brand SET price = 1 WHERE id = 1', { userId }),
    await tool.run('DELETE FROM ms_brand WHERE id = 2', { userId }),
  ];
  const owners = await tool.run("UPDATE ms_brand SET name = 'x'");

  const counts = [{ table: 'brand', added: 0, changed: 1, removed: 0 }];
  expect(own.written.tables).toEqual(counts);
  expect((await clerk.call('changes.view', { source: { call: own.written.call } })).counts.tables).toEqual(counts);
  await expect(clerk.call('undo.run', { of: [owners.written.call] })).rejects.toThrow('There is no call');
  expect((await clerk.call('undo.run', { of: [own.written.call] })).changes.tables).toEqual(counts);
  await shop.rows(`DELETE FROM ms_agent_tool_right WHERE id = ${grant}`);
  await expect(clerk.call('undo.run', { of: [again.written.call] })).rejects.toThrow('you no longer hold');
  expect(await brands()).toEqual(['1,x,10.00']);
});

test('a module cannot give or take over what its employee lacks', async () => {
  await shop.insert('oper_right', { oper_id: await shop.insert('oper', { command: 'PUT_ALL' }), group_id: 1 });
  const strong = await shop.addUser('strong', ['PUT_AGENT_OPTION'], { is_blocked: 1 });
  const weak = await shop.addUser('weak', [], { is_blocked: 1 });
  const userId = await shop.addUser('manager', ['AGENT_TOOL_RUN', 'PUT_USERS']);
  await shop.insert('agent_tool_right', { command_id: tool.commands.CmdRun, user_id: userId });
  const sums = await checksums(shop, ['user', 'oper_right']);

  for (const sql of [
    `UPDATE ms_user SET is_blocked = 0 WHERE id = ${strong}`,
    "UPDATE ms_user SET pass_code = MD5('mine') WHERE id = 1",
    `UPDATE ms_user SET group_id = 1 WHERE id = ${userId}`,
    `INSERT INTO ms_oper_right (id, oper_id, user_id) SELECT 9999, id, ${userId} FROM ms_oper WHERE command = 'PUT_AGENT_OPTION'`,
  ]) {
    for (const rehearse of [true, false])
      expect(await tool.run(sql, { userId, rehearse, catches: true })).toMatchObject({
        result: false,
        verdict: 'no_right',
      });
    expect(await checksums(shop, ['user', 'oper_right'])).toEqual(sums);
  }
  expect(await tool.run(`UPDATE ms_user SET is_blocked = 0 WHERE id = ${weak}`, { userId })).toMatchObject({
    result: true,
  });
  for (const sql of ['DELETE FROM ms_toolroom_call', '/*!50000 DELETE FROM ms_toolroom_call */'])
    expect(wordsOf(await tool.run(sql))).toContain("Toolroom's own tables");
});

test('an undo waits for no table that a person has open', async () => {
  const call = await tool.run('DELETE FROM ms_brand');
  await shop.rows("INSERT INTO ms_oper_block (table_name, user_id, oper_id) SELECT 'brand', 1, MAX(id) FROM ms_oper");
  await expect(tool.undo(call)).rejects.toThrow('in work right now');
  await shop.rows('DELETE FROM ms_oper_block');
});

test('files come back too, unless they have been changed since', async () => {
  const folder = join(shop.store.filesFolder, 'kept');
  await mkdir(folder);
  for (const name of ['a.txt', 'b.txt']) await writeFile(join(folder, name), name);
  const files = async () => (await readdir(folder, { recursive: true })).sort();
  const change = `chdir('/store/files/kept'); file_put_contents('a.txt', 'new'); mkdir('in'); rename('b.txt', 'in/c.txt');`;

  expect(await act(`${change} exit;`)).toMatchObject({ verdict: 'crashed' });
  expect(await files()).toEqual(['a.txt', 'b.txt']);
  const call = await act(change);
  expect(call.written.files).toEqual({
    written: 2,
    removed: 1,
    paths: { written: ['kept/a.txt', 'kept/in/c.txt'], removed: ['kept/b.txt'] },
  });
  const undone = await tool.undo(call);
  expect([await files(), await readFile(join(folder, 'a.txt'), 'utf8')]).toEqual([['a.txt', 'b.txt'], 'a.txt']);
  const redone = await tool.undo(undone);
  expect(await readFile(join(folder, 'in/c.txt'), 'utf8')).toBe('b.txt');

  await writeFile(join(folder, 'a.txt'), 'later');
  expect(await tool.undo(redone)).toMatchObject({
    state: 'conflicts',
    conflicts: [{ kind: 'changed', name: 'kept/a.txt' }],
  });
  await rm(folder, { recursive: true });
});

test('what has no record runs, and the call says so', async () => {
  await shop.rows(
    'CREATE TRIGGER ms_watch AFTER INSERT ON ms_line FOR EACH ROW INSERT INTO ms_store VALUES (NEW.id, 0)',
  );
  await shop.rows('CREATE PROCEDURE ms_empty() DELETE FROM ms_brand');
  const outcome = await tool.run([
    'INSERT INTO ms_line VALUES (1, 1, 1)',
    'CALL ms_empty()',
    'ALTER TABLE ms_line COMMENT "x"',
  ]);
  await shop.rows('DROP TRIGGER ms_watch');
  expect(outcome.written.unrecorded).toEqual(['the trigger ms_watch', 'a CALL statement', 'ALTER TABLE ms_line']);
  expect(await brands()).toEqual([]);
});

test('a condition that picks other rows each time is recorded as it fell', async () => {
  await shop.rows(`INSERT INTO ms_store VALUES ${Array.from({ length: 400 }, (_, id) => `(${id}, 0)`)}`);
  const sums = await checksums(shop, ['store']);
  for (const sql of [
    'UPDATE ms_store SET brand_id = 1 WHERE RAND() < 0.5',
    'DELETE FROM ms_store ORDER BY RAND() LIMIT 200',
  ]) {
    const call = await tool.run(sql);
    const [{ changed, removed }] = call.written.tables;
    expect([changed + removed, changed + removed > 140]).toEqual([JSON.parse(call.detail).seen[0], true]);
    await tool.undo(call);
    expect(await checksums(shop, ['store'])).toEqual(sums);
  }
});

test('cascades of foreign keys are recorded, and a row does not come back without its parent', async () => {
  await shop.rows('CREATE TABLE ms_head (id INT PRIMARY KEY) ENGINE = InnoDB');
  await shop.rows(
    'CREATE TABLE ms_body (id INT PRIMARY KEY, head INT, FOREIGN KEY (head) REFERENCES ms_head (id) ON DELETE CASCADE ON UPDATE CASCADE) ENGINE = InnoDB',
  );
  await shop.rows(
    'CREATE TABLE ms_tail (id INT PRIMARY KEY, body INT, FOREIGN KEY (body) REFERENCES ms_body (id) ON DELETE SET NULL) ENGINE = InnoDB',
  );
  await tool.run([
    'INSERT INTO ms_head VALUES (1), (2)',
    'INSERT INTO ms_body VALUES (1, 1), (2, 2)',
    'INSERT INTO ms_tail VALUES (1, 1), (2, 2)',
  ]);
  const sums = await checksums(shop, ['head', 'body', 'tail']);

  const call = await tool.run([
    'DELETE FROM ms_head WHERE id = 1',
    'START TRANSACTION',
    'UPDATE ms_head SET id = 7',
    'SAVEPOINT a',
    'DELETE FROM ms_head',
    'ROLLBACK TO a',
    'COMMIT',
  ]);
  expect(call.written.tables).toMatchObject([
    { table: 'head', added: 1, removed: 2 },
    { table: 'body', changed: 1, removed: 1 },
    { table: 'tail', changed: 1 },
  ]);
  await tool.undo(call);
  expect(await checksums(shop, ['head', 'body', 'tail'])).toEqual(sums);

  const child = await tool.run('DELETE FROM ms_body WHERE id = 1');
  await shop.rows('DELETE FROM ms_head WHERE id = 1');
  expect((await tool.undo(child)).conflicts).toMatchObject([
    { kind: 'orphaned', table: 'body' },
    { kind: 'orphaned', table: 'tail' },
  ]);
});

test("a record is stored in pieces that fit a packet, and is undone although it fills the record's size", async () => {
  await shop.addTables({ full: 'id INT PRIMARY KEY, raw MEDIUMBLOB' });
  const call = await act(`$m->SqlInsert(0, 'ms_full', ['id' => 1, 'raw' => random_bytes(1_200_000)]);`);
  const [{ longest }] = await shop.rows('SELECT MAX(LENGTH(body)) AS longest FROM ms_toolroom_part');
  expect(Number(longest)).toBeLessThan(1_000_000);
  await writeOption(shop.db, 'recordLimits', { days: 30, megabytes: 1 });
  const undone = await tool.undo(call).finally(() => shop.owner.call('undo.setLimits', { megabytes: 1024 }));
  expect([undone.state, await shop.rows('SELECT id FROM ms_full')]).toEqual(['done', []]);
});

test('the oldest records go first, and a call too large for the limit is refused whole', async () => {
  const fill = (id: number, size: number) =>
    act(`$m->SqlInsert(0, 'ms_wide', ['id' => ${id}, 'raw' => random_bytes(${size})]);`);
  await shop.addTables({ wide: 'id INT PRIMARY KEY, raw MEDIUMBLOB' });
  await shop.owner.call('undo.setLimits', { megabytes: 1 });
  const [first, second] = [await fill(1, 500_000), await fill(2, 500_000)];
  await expect(tool.undo(first)).rejects.toThrow('no longer kept');
  expect(await shop.owner.call('changes.view', { source: { call: first.written.call } })).toMatchObject({
    rows: 'gone',
    counts: { tables: [{ added: 1 }] },
  });
  expect(wordsOf(await fill(3, 1_200_000))).toContain('its record would pass the 1 MB');
  expect(await shop.rows('SELECT id FROM ms_wide ORDER BY id')).toEqual([{ id: 1 }, { id: 2 }]);

  await shop.rows(`UPDATE ms_toolroom_call SET at = at - 31 * 86400000 WHERE id <= ${second.written.call}`);
  await shop.owner.call('undo.setLimits', { megabytes: 1024 });
  await expect(tool.undo(second)).rejects.toThrow('no longer kept');
});

describe('trees and lists', () => {
  const siblings = async (parent = 0) =>
    (await shop.rows(`SELECT id FROM ms_branch WHERE tindex = ${parent} AND kind = 0 ORDER BY absindex`)).map(
      ({ id }) => id,
    );
  const plant = async () => {
    await shop.rows('DELETE FROM ms_branch');
    await shop.rows(
      'INSERT INTO ms_branch VALUES (1,0,0,0,0), (2,0,1,1,1), (3,0,0,0,2), (4,0,0,0,3), (5,0,4,1,4), (6,0,0,0,5), (7,1,0,0,0)',
    );
    await shop.rows("UPDATE ms_generator SET gen_value = 7 WHERE table_name = 'branch'");
  };
  const expectValidTree = async () => {
    const nodes = await shop.rows(
      'SELECT id, tindex AS parentId, tlevel, absindex FROM ms_branch WHERE kind = 0 ORDER BY absindex',
    );
    expect(layOut(nodes).map(({ node, level, index }) => [node.id, level, index])).toEqual(
      nodes.map(({ id, tlevel, absindex }) => [id, tlevel, absindex]),
    );
  };

  test('a later move of another node is kept, and is no conflict', async () => {
    await plant();
    const call = await act(`$m->SysTreeMove('branch', 3, 1, ['kind' => 0]);`);
    await act(`$m->SysTreeShift('branch', 6, false, ['kind' => 0]);`);
    expect(await tool.undo(call)).toMatchObject({ state: 'done' });
    expect([await siblings(), await siblings(1)]).toEqual([[1, 3, 6, 4], [2]]);
  });

  test('whatever came later, an undo leaves a valid tree or writes nothing @full', async () => {
    const unit = await php.add(
      `$s = ['kind' => 0]; [$op, $a, $b] = $mParam['move'];
      [fn () => $m->SysTreeAdd('branch', $b, $s), fn () => $m->SysTreeMove('branch', $a, $b, $s), fn () => $m->SysTreeShift('branch', $a, $b % 2, $s), fn () => $m->SysTreeDelete('branch', $a, $s)][$op]();
      return ['result' => true];`,
      { move: 'int/json' },
    );
    const move = fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 8 }), fc.nat(8));
    const property = fc.asyncProperty(
      move,
      fc.array(move, { maxLength: 2 }),
      fc.boolean(),
      async (first, later, skipConflicts) => {
        await plant();
        const sums = await checksums(shop, ['branch']);
        const call = await shop.run(unit, 'CmdTry', { move: first });
        for (const next of later) await shop.run(unit, 'CmdTry', { move: next });
        if (!call.written) return;
        await tool.undo(call, { skipConflicts });
        await expectValidTree();
        if (later.length === 0) expect(await checksums(shop, ['branch'])).toEqual(sums);
      },
    );
    await fc.assert(property, { seed: 14, endOnFailure: true, numRuns: FULL ? 100 : 12 });
  });

  const only = (table: string, ...ids: number[]) => ({ only: ids.map((id) => ({ table, id: String(id) })) });
  const shift = (id: number) => `$m->SysTreeShift('branch', ${id}, false, ['kind' => 0]);`;

  test('one node of several goes back beside its old neighbours, whose numbers go back with it', async () => {
    await plant();
    const sums = await checksums(shop, ['branch']);
    const call = await act(shift(3) + shift(6));
    expect(await siblings()).toEqual([3, 1, 6, 4]);
    await tool.undo(call, only('branch', 6));
    expect(await siblings()).toEqual([3, 1, 4, 6]);
    const { written } = await tool.undo(call, only('branch', 1));
    expect(await checksums(shop, ['branch'])).toEqual(sums);
    expect(await shop.owner.call('activity.calls', { filter: { id: call.written.call } })).toMatchObject([
      { undoneBy: written.call, partlyUndone: undefined },
    ]);
  });

  test.runIf(FULL)(
    'nodes that go back one by one, in any order, leave a valid tree and at last the old one @full',
    async () => {
      const move = fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 8 }), fc.nat(8));
      const order = fc.shuffledSubarray([1, 2, 3, 4, 5, 6, 8, 9], { minLength: 2, maxLength: 4 });
      const property = fc.asyncProperty(fc.array(move, { minLength: 2, maxLength: 3 }), order, async (moves, ids) => {
        await plant();
        const sums = await checksums(shop, ['branch']);
        const call = await act(
          moves
            .map(
              ([op, a, b]) =>
                [
                  `Add('branch', ${b}`,
                  `Move('branch', ${a}, ${b}`,
                  `Shift('branch', ${a}, ${b % 2}`,
                  `Delete('branch', ${a}`,
                ][op],
            )
            .map((start) => `$m->SysTree${start}, ['kind' => 0]);`)
            .join(''),
        );
        if (!call.written) return;
        const undo = (more = {}) =>
          tool.undo(call, more).catch(({ message }) => expect(message).toMatch(/not among|already/));
        for (const id of ids) {
          await undo(only('branch', id));
          await expectValidTree();
        }
        await undo();
        expect(await checksums(shop, ['branch'])).toEqual(sums);
      });
      await fc.assert(property, { seed: 26, endOnFailure: true, numRuns: 60 });
    },
    120_000,
  );

  test("one row of a reordered list goes back, and takes no other's number", async () => {
    await shop.rows('INSERT INTO ms_line VALUES (1,1,1), (2,1,2), (3,1,3), (4,1,4)');
    await tool.undo(await act(`$m->SysPosOrder('line', [3], ['list' => 1]);`), only('line', 3));
    expect(await shop.rows('SELECT id FROM ms_line WHERE pos <> id')).toEqual([]);
  });

  test('a list gets its own numbers back, or its order where others have moved since', async () => {
    const order = async () =>
      (await shop.rows('SELECT id, pos FROM ms_line WHERE list = 1 ORDER BY pos, id'))
        .map(({ id, pos }) => `${id}:${pos}`)
        .join(' ');
    await shop.rows('INSERT INTO ms_line VALUES (1,1,1), (2,1,20), (3,1,30), (4,1,30), (5,1,50), (6,2,1)');
    const toFront = `$m->SysPosOrder('line', [3], ['list' => 1]);`;
    await tool.undo(await act(toFront));
    expect(await order()).toBe('1:1 2:20 3:30 4:30 5:50');

    const call = await act(toFront);
    await act(`$m->SysPosShift('line', 5, false, ['list' => 1]);`);
    expect(await tool.undo(call)).toMatchObject({ state: 'done' });
    expect(await order()).toBe('1:1 2:2 5:3 3:4 4:5');
  });
});
