import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { startRelay } from '../../testing/databaseRelay.ts';
import { FULL } from '../../testing/full.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, agentOf, checksums } from '../../testing/writes.ts';
import { openApp } from '../api/app.ts';
import { inSteps } from '../methods/blockSteps.ts';
import { BATCH_ROWS, ModuleConnection, STEP_ROWS } from '../sql/moduleConnection.ts';

/** Three steps. */
const SOME = 2 * STEP_ROWS + 100;
const MANY = BATCH_ROWS + 100;
const rowsOf = (count: number, row: string) => `array_map(fn($n) => ${row}, range(1, ${count}))`;
const RESTOCK = `$m->SqlUpdateBlock(0, 'ms_store', ${rowsOf(SOME, "['id' => $n, 'how' => 50]")});`;
const DONE = "return ['result' => true];";

test('steps hold every row once, and no thing lies in two', () => {
  const owners = fc.array(fc.option(fc.nat(30)), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(owners, fc.boolean(), (owners, keepsOrder) => {
      const rows = [...owners.keys()];
      const steps = [...inSteps(rows, (row) => owners[row], { keepsOrder, charactersOf: () => 60_000 })];
      expect(keepsOrder ? steps.flat() : steps.flat().sort((a, b) => a - b)).toEqual(rows);
      for (const owner of owners.filter(Boolean))
        expect(steps.filter((step) => step.some((row) => owners[row] === owner))).toHaveLength(1);
    }),
    { seed: 1 },
  );
});

describe.each(FULL ? (['MyISAM', 'InnoDB'] as const) : (['MyISAM'] as const))('long writes on %s @full', (engine) => {
  let shop: TestStore;
  let php: ReturnType<typeof sandboxOf>;
  let tool: Awaited<ReturnType<typeof addSqlTool>>;

  beforeAll(async () => {
    shop = await startTestStore({ engine });
    await shop.addTables({
      store: 'id INT PRIMARY KEY, code VARCHAR(9), how INT, seen DATE',
      store_info: 'id INT PRIMARY KEY, store_id INT, worth INT, KEY (store_id)',
    });
    php = sandboxOf(shop);
    tool = await addSqlTool(shop);
  });
  afterAll(() => shop.app.close());
  beforeEach(async () => {
    await shop.owner.call('guards.set', { maxRows: null, isPaused: false });
    for (const table of ['store', 'store_info']) await shop.rows(`TRUNCATE ms_${table}`);
    const rows = Array.from({ length: MANY }, (_, at) => `(${at + 1}, 'c${at + 1}', 10, NULL)`);
    await shop.rows(`INSERT INTO ms_store VALUES ${rows}`);
  });
  afterEach(() => void vi.restoreAllMocks());

  /** The work stands still for `act`, just before each lock of these tables or just after each unlock. */
  function whenFree(moment: 'before' | 'after', act: (times: number) => unknown) {
    const { send } = ModuleConnection.prototype;
    let [times, isLocked] = [0, false];
    return vi.spyOn(ModuleConnection.prototype, 'send').mockImplementation(async function (sql, onPart) {
      const locks = /^LOCK TABLES.*ms_store/.test(sql);
      if (locks && moment === 'before') await act(++times);
      const result = await send.call(this, sql, onPart);
      const unlocks = isLocked && sql === 'UNLOCK TABLES';
      isLocked = locks || (isLocked && !unlocks);
      if (unlocks && moment === 'after') await act(++times);
      return result;
    });
  }
  const sell = (id: number) => shop.rows(`UPDATE ms_store SET how = how - 1 WHERE id = ${id}`);
  /** How many products have each stock. */
  const stocks = async () =>
    Object.fromEntries(
      (await shop.rows('SELECT how, COUNT(*) AS n FROM ms_store GROUP BY how')).map(({ how, n }) => [how, Number(n)]),
    );

  /** Runs a call in a second Toolroom, which `arrange` can cut off as a kill does, and waits for the recovery. */
  async function killed(request, arrange: (kill: () => void) => void) {
    using relay = await startRelay(shop.address);
    const app = await openApp(shop.folder, relay.overrides);
    app.store.isHostOverridden = false;
    arrange(() => relay.cutAfter(0));
    const client = clientOf(app, { userId: 1, door: 'cli', client: 'doomed', isDirect: true });
    await client.call('tools.run', request).catch(() => {});
    await app.close();
    const running = () => shop.owner.call('activity.calls', { filter: { verdicts: ['running'] } });
    await expect.poll(running, { interval: 20, timeout: 30_000 }).toEqual([]);
  }

  test("between steps a shopper sees all of a product's rows changed, or none", async () => {
    // Each product has three rows, far apart in the block.
    const row = (worth: number) => `['id' => $n, 'store_id' => $n % ${SOME / 3} + 1, 'worth' => ${worth}]`;
    const seen: number[] = [];
    whenFree('after', async () => {
      const groups = await shop.rows('SELECT COUNT(*) AS n, worth FROM ms_store_info GROUP BY store_id, worth');
      seen.push(groups.filter(({ n }) => Number(n) !== 3).length);
    });
    const outcome = await php.run(`$m->SqlInsertBlock(0, 'ms_store_info', ${rowsOf(SOME, row(1))});
      $m->SqlInsertUpdateBlock(0, 'ms_store_info', ${rowsOf(SOME, "['id' => $n, 'worth' => 3]")});
      $changed = $m->SqlUpdateBlock(0, 'ms_store_info', ${rowsOf(SOME, "['id' => $n, 'worth' => 2]")});
      return ['result' => true, 'message' => "$changed {$m->SqlAffectedRows()}"];`);
    expect(wordsOf(outcome)).toBe(`${SOME} ${SOME}`);
    await tool.undo(outcome);

    expect(await shop.rows('SELECT id FROM ms_store_info')).toEqual([]);
    expect(seen.length).toBeGreaterThanOrEqual(engine === 'MyISAM' ? 9 : 6);
    expect(new Set(seen)).toEqual(new Set([0]));
  });

  test('rows that a block moves to other products arrive together', async () => {
    await shop.rows(`INSERT INTO ms_store_info SELECT id, id, 0 FROM ms_store WHERE id <= ${SOME}`);
    const seen: unknown[] = [];
    whenFree('after', async () => seen.push(...(await shop.rows('SELECT SUM(worth) AS n FROM ms_store_info'))));
    const rows = rowsOf(SOME, "['id' => $n, 'store_id' => $n % 2 + 1, 'worth' => 1]");
    await php.run(`$m->SqlUpdateBlock(0, 'ms_store_info', ${rows}); ${DONE}`);
    expect(seen).toEqual([{ n: String(SOME) }]);
  });

  test('a sale between steps outlasts the rollback, and is a conflict to the undo', async () => {
    const selling = whenFree('after', (times) => times === 1 && Promise.all([sell(1), sell(SOME)]));
    await php.run(`${RESTOCK} throw new \\Exception('late');`);
    expect(await stocks()).toEqual({ 49: 1, 9: 1, 10: MANY - 2 });

    selling.mockRestore();
    whenFree('after', (times) => times === 1 && sell(2));
    const outcome = await php.run(RESTOCK + DONE);
    expect(await stocks()).toEqual({ 49: 1, 50: SOME - 1, 10: MANY - SOME });
    await tool.undo(outcome, { skipConflicts: true });
    expect(await stocks()).toEqual({ 49: 2, 9: 1, 10: MANY - 3 });
  });

  test('a kill between steps takes the earlier ones back', async () => {
    let written = {};
    await killed({ unit: await php.add(RESTOCK + DONE), command: 'CmdTry' }, (kill) =>
      whenFree('after', async (times) => {
        if (times !== 2) return;
        written = await stocks();
        kill();
      }),
    );
    expect(written).toMatchObject({ 50: 2 * STEP_ROWS });
    expect(await stocks()).toEqual({ 10: MANY });
  });

  test('the row limit counts all steps, a pause stops the next, and an approval writes only what was shown', async () => {
    const request = { unit: await php.add(RESTOCK + DONE), command: 'CmdTry' };
    const agent = agentOf(shop);
    await shop.owner.call('guards.set', { noAsk: [`${request.unit}.CmdTry`] });
    const pausing = whenFree('after', (times) => times === 1 && shop.owner.call('guards.set', { isPaused: true }));
    expect(await agent.call('tools.run', request)).toMatchObject({ verdict: 'closed' });
    expect(await stocks()).toEqual({ 10: MANY });
    pausing.mockRestore();

    await shop.owner.call('guards.set', { isPaused: false, maxRows: STEP_ROWS + 1 });
    const { waiting } = await agent.call('tools.run', request);
    expect(waiting).toMatchObject({ changes: { tables: [{ changed: SOME }] } });
    const restock = () => shop.rows(`UPDATE ms_store SET how = 30 WHERE id = ${SOME}`);
    whenFree('after', (times) => times === 1 && restock());
    expect(await shop.owner.call('approvals.approve', { id: waiting.request })).toMatchObject({ state: 'waiting' });
    expect(await stocks()).toEqual({ 30: 1, 10: MANY - 1 });

    // The new stock does not rest on the old one, so a sale is no reason to ask again.
    await sell(5);
    const approved = await shop.owner.call('approvals.approve', { id: waiting.request, revision: 2 });
    expect(approved).toMatchObject({ state: 'approved' });
    expect(await stocks()).toEqual({ 50: SOME, 10: MANY - SOME });
  });

  test.each([
    ['a key with no index', '', ''],
    ['its own LOCK TABLES', "$m->SqlQuery(0, 'LOCK TABLES ms_store WRITE');", "$m->SqlQuery(0, 'UNLOCK TABLES');"],
    ['its own transaction', '$m->SqlBegin(0);', '$m->SqlCommit(0);'],
  ])('a block with %s is written as it is rehearsed, and undone', async (_, first, last) => {
    const rows = rowsOf(SOME, `['code' => 'c' . (${MANY + 1} - $n), 'how' => 50]`);
    const body = `${first} $m->SqlUpdateBlock(0, 'ms_store', ${rows}, 'code'); ${last} ${DONE}`;
    const counts = { tables: [{ changed: SOME }] };
    expect(await php.run(body, { rehearse: true })).toMatchObject({ result: true, rehearsal: counts });
    const outcome = await php.run(body);
    expect(outcome).toMatchObject({ result: true, written: counts });
    expect(await stocks()).toEqual({ 50: SOME, 10: MANY - SOME });
    await tool.undo(outcome);
    expect(await stocks()).toEqual({ 10: MANY });
  });

  test('of keys that differ only in case, the last wins', async () => {
    const rows = "[['code' => 'C1', 'how' => 1], ['code' => 'c1', 'how' => 2], ['code' => 'ć1', 'how' => 3]]";
    const body = `$m->SqlUpdateBlock(0, 'ms_store', ${rows}, 'code');
      return ['result' => true, 'message' => (string) $m->SqlSelectFlat(0, 'SELECT how FROM ms_store WHERE id = 1')['how']];`;
    for (const rehearse of [true, false]) expect(wordsOf(await php.run(body, { rehearse }))).toBe('3');
  });

  test('an INSERT … SELECT that is read ahead keeps its warnings', async () => {
    const copy = "INSERT INTO ms_store (id, seen) SELECT id + 9000, '2026-01-01 10:00:00' FROM ms_store_info";
    await shop.rows('INSERT INTO ms_store_info VALUES (1, 1, 1)');
    expect((await tool.run([copy, 'SELECT @@warning_count AS n'])).detail).toMatch(/"n":"?1/);
  });

  const LOWER = 'UPDATE ms_store SET how = how - 1';

  test('sales just before and just after a large statement are not recorded as its work', async () => {
    // The first lock only finds that the statement is large.
    // These two sales cancel out in a plain sum of the rows' CRCs.
    const early = whenFree('before', (times) => times === 2 && Promise.all([sell(1030), sell(1892)]));
    await tool.undo(await tool.run(LOWER));
    expect(await stocks()).toEqual({ 9: 2, 10: MANY - 2 });

    early.mockRestore();
    whenFree('after', (times) => times === 2 && sell(3));
    await tool.undo(await tool.run(LOWER), { skipConflicts: true });
    expect(await stocks()).toEqual({ 8: 1, 9: 2, 10: MANY - 3 });
  });

  test('a call that is killed before its lock claims no sale that looks like its statement', async () => {
    await killed(tool.request(LOWER), (kill) => whenFree('before', (times) => times === 2 && sell(1).then(kill)));
    expect(await stocks()).toEqual({ 9: 1, 10: MANY - 1 });
  });

  test('a large INSERT … SELECT and DELETE are undone exactly, and leave a row that took a key meanwhile', async () => {
    const copy = 'INSERT INTO ms_store_info SELECT id, id, how FROM ms_store';
    const before = await checksums(shop, ['store', 'store_info']);
    const outcome = await tool.run([copy, 'UPDATE ms_store SET how = 1, seen = NOW()', 'DELETE FROM ms_store']);
    expect(outcome.written).toMatchObject({ tables: [{}, {}] });
    expect(outcome.written.unrecorded).toBeUndefined();
    await tool.undo(outcome);
    expect(await checksums(shop, ['store', 'store_info'])).toEqual(before);

    whenFree('before', (times) => times === 2 && shop.rows('INSERT INTO ms_store_info VALUES (9, 9, 10)'));
    expect(wordsOf(await tool.run(copy))).toContain('Duplicate');
    expect(await shop.rows('SELECT id FROM ms_store_info')).toEqual([{ id: 9 }]);
  });
});
