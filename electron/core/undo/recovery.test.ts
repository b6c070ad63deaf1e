import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { startRelay } from '../../testing/databaseRelay.ts';
import { FULL } from '../../testing/full.ts';
import { CLI } from '../../testing/runCli.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, checksums } from '../../testing/writes.ts';
import { openApp } from '../api/app.ts';
import { HeldConnection } from '../database/database.ts';

const TABLES = {
  item: 'id INT PRIMARY KEY, code VARCHAR(9) UNIQUE, price DECIMAL(8,2), stock INT',
  note: 'id INT AUTO_INCREMENT PRIMARY KEY, body VARCHAR(20)',
  loose: 'n INT',
};

describe.each(['MyISAM', 'InnoDB'] as const)('all or nothing on %s', (engine) => {
  let shop: TestStore;
  let tool: Awaited<ReturnType<typeof addSqlTool>>;
  let php: ReturnType<typeof sandboxOf>;

  beforeAll(async () => {
    shop = await startTestStore({ engine });
    await shop.addTables(TABLES);
    tool = await addSqlTool(shop);
    php = sandboxOf(shop);
  });
  afterAll(() => shop.app.close());

  const file = () => join(shop.store.filesFolder, 'a.txt');
  async function reset() {
    for (const table of Object.keys(TABLES)) await shop.rows(`DELETE FROM ms_${table}`);
    await shop.rows("INSERT INTO ms_item VALUES (1, 'a', 1.15, 0), (2, 'b', 2, 0)");
    await shop.rows('INSERT INTO ms_loose VALUES (1), (1)');
    await writeFile(file(), 'old');
  }
  beforeEach(reset);

  const state = async () => [
    await checksums(shop, ['item', 'loose']),
    await shop.rows('SELECT body FROM ms_note'),
    await readFile(file(), 'utf8'),
    await readdir(shop.store.filesFolder),
  ];
  const running = async () => (await shop.owner.call('activity.calls', { filter: { verdicts: ['running'] } })).length;
  const settled = () => expect.poll(running, { interval: 5, timeout: 30_000 }).toBe(0);

  /** A second Toolroom, whose every link to the database can be cut for good, as a kill cuts them. */
  async function startDoomed() {
    const relay = await startRelay(shop.address);
    const app = await openApp(shop.folder, relay.overrides);
    app.store.isHostOverridden = false;
    return {
      relay,
      client: clientOf(app, { userId: 1, door: 'cli', client: 'doomed', isDirect: true }),
      async [Symbol.asyncDispose]() {
        await app.close();
        relay[Symbol.dispose]();
      },
    };
  }

  /** Cuts `work` off after more and more requests, until it gets through. Gives how many that took. */
  async function cutEverywhere(
    relay,
    prepare: () => Promise<unknown>,
    work: (prepared) => Promise<boolean>,
    check: (isDone: boolean) => Promise<void>,
  ) {
    for (let requests = 0; ; requests += FULL ? 1 : 7) {
      relay.cutAfter(Infinity);
      const prepared = await prepare();
      relay.cutAfter(requests);
      const isDone = await work(prepared).catch(() => false);
      await settled();
      await check(isDone);
      if (isDone) return requests;
    }
  }

  test('a cut at every step of a call, and of its undo, leaves the store wholly before or wholly after @full', {
    timeout: 400_000,
  }, async () => {
    await using doomed = await startDoomed();
    const unit =
      await php.add(`$m->SqlQuery(0, "UPDATE ms_item SET price = price * 1.1, code = IF(id = 1, 'c', 'a') ORDER BY id");
      $m->SqlInsert(0, 'ms_note', ['body' => 'new']); $m->SqlBegin(0); $m->SqlQuery(0, 'DELETE FROM ms_loose LIMIT 1'); $m->SqlCommit(0);
      file_put_contents('/store/files/a.txt', 'new'); return ['result' => true];`);
    const before = await state();
    await shop.run(unit, 'CmdTry');
    const after = await state();
    const isWhole = (done, undone) => async (isDone: boolean) =>
      expect(isDone ? [done] : [done, undone]).toContainEqual(await state());

    const call = async () => (await doomed.client.call('tools.run', { unit, command: 'CmdTry' })).verdict === 'done';
    expect(await cutEverywhere(doomed.relay, reset, call, isWhole(after, before))).toBeGreaterThan(20);

    const written = () => reset().then(() => shop.run(unit, 'CmdTry'));
    const undo = async ({ written }) => (await doomed.client.call('undo.run', { of: [written.call] })).state === 'done';
    expect(await cutEverywhere(doomed.relay, written, undo, isWhole(before, after))).toBeGreaterThan(20);
  });

  test("what the shop writes between a cut and the recovery is not taken for the call's @full", async () => {
    await using doomed = await startDoomed();
    const unit = await php.add(
      `$m->SqlQuery(0, 'UPDATE ms_item SET price = price * 1.1'); $m->SqlInsert(0, 'ms_note', ['body' => 'call']); return ['result' => true];`,
    );
    const call = async () => {
      if ((await doomed.client.call('tools.run', { unit, command: 'CmdTry' })).verdict === 'done') return true;
      await shop.rows('UPDATE ms_item SET price = 77 WHERE id = 2');
      await shop.rows("INSERT INTO ms_note (body) VALUES ('shop')");
      await settled();
      const found = [
        await shop.rows('SELECT price FROM ms_item ORDER BY id'),
        await shop.rows('SELECT body FROM ms_note ORDER BY id'),
      ]
        .flat()
        .flatMap(Object.values);
      outcomes.add(found.join());
      return false;
    };
    const outcomes = new Set<string>();
    await cutEverywhere(doomed.relay, reset, call, async () => {});
    expect([...outcomes].filter((found) => found !== '1.27,77.00,call,shop')).toEqual(['1.15,77.00,shop']);
  });

  test('a call is done when only the reply to its last COMMIT is lost', async () => {
    const { run } = HeldConnection.prototype;
    let isEnding = false;
    using _spy = vi.spyOn(HeldConnection.prototype, 'run').mockImplementation(async function (statement) {
      const result = await run.call(this, statement);
      const text = statement.parts.join();
      isEnding ||= text.includes('SET holder = NULL');
      if (isEnding && text === 'COMMIT') throw new Error('Connection lost');
      return result;
    });
    expect(await tool.run('DELETE FROM ms_loose')).toMatchObject({ verdict: 'done', changedTables: ['loose'] });
    expect(await shop.rows('SELECT n FROM ms_loose')).toEqual([]);
  });

  test.runIf(engine === 'InnoDB').each([
    ['BEGIN', 'ANALYZE TABLE ms_note'],
    ['BEGIN', 'ALTER TABLE ms_missing ADD n INT'],
    ['BEGIN', 'COMMIT AND CHAIN'],
    ['BEGIN', 'START TRANSACTION READ WRITE'],
    ['SET autocommit = 0; LOCK TABLES ms_loose WRITE', 'UNLOCK TABLES'],
  ])('after %s, a write stays in the record once %s has committed it', async (opening, committing) => {
    const before = await state();
    const sql = [...opening.split('; '), 'DELETE FROM ms_loose', committing, 'ROLLBACK'];
    const call = await tool.run(sql, { catches: true });

    expect(await shop.rows('SELECT n FROM ms_loose')).toEqual([]);
    expect(call.changedTables).toContain('loose');
    await tool.undo(call);
    expect(await state()).toEqual(before);
  });

  test.runIf(engine === 'InnoDB').each(['BEGIN', 'SET autocommit = 0'])(
    'after %s, what is rolled back leaves the record, though a statement failed in between',
    async (opening) => {
      const undone = ['SAVEPOINT a', 'DELETE FROM ms_loose', 'SELECT missing', 'ROLLBACK TO a'];
      const sql = [opening, ...undone, 'DELETE FROM ms_item', 'COMMIT', opening, 'DELETE FROM ms_loose', 'ROLLBACK'];
      expect((await tool.run(sql, { catches: true })).changedTables).toEqual(['item']);
    },
  );

  test('a time-out and a cancel take their writes back, and the answer says so', async () => {
    const before = await state();
    const write = `$m->SqlQuery(0, 'DELETE FROM ms_loose'); file_put_contents('/store/files/b.txt', '');`;
    const cancel = new AbortController();
    const unit = await php.add(
      `${write} $m->SqlQuery(0, 'UPDATE ms_item SET stock = 1 + IF(id = 2, SLEEP(60), 0) ORDER BY id');`,
    );
    const cancelled = shop.owner.call('tools.run', { unit, command: 'CmdTry' }, { signal: cancel.signal });
    await expect
      .poll(
        async () =>
          (await shop.rows('SHOW PROCESSLIST')).some(
            ({ db, State }) => db === shop.address.database && State === 'User sleep',
          ),
        { timeout: 30_000 },
      )
      .toBe(true);
    expect(await running()).toBe(1);
    cancel.abort();
    expect(wordsOf(await cancelled)).toContain('the call was cancelled. Nothing was changed');
    expect(await state()).toEqual(before);

    shop.store.settings = { ...shop.store.settings, timeLimitSeconds: 2 };
    expect(await php.run(`${write} while (true);`)).toMatchObject({ verdict: 'timed_out' });
    shop.store.settings = { ...shop.store.settings, timeLimitSeconds: 30 };
    expect(await state()).toEqual(before);
  });

  test("a module's own refusal keeps its writes, unless its pool is atomic", async () => {
    const steps = [
      tool.request('DELETE FROM ms_loose'),
      tool.request(['DELETE FROM ms_item WHERE id = 1', 'refuse']),
      tool.request('DELETE FROM ms_item'),
    ];
    const before = await state();
    expect(await shop.owner.call('tools.pool', { steps, atomic: true })).toMatchObject({
      steps: [{}, { result: false }],
      message: expect.stringContaining('taken back'),
    });
    expect(await state()).toEqual(before);

    const whole = await shop.owner.call('tools.pool', { steps: [steps[0], steps[2]], atomic: true });
    expect(whole.written.tables).toMatchObject([{ table: 'loose' }, { table: 'item' }]);
    await tool.undo(whole);
    expect(await state()).toEqual(before);

    expect((await shop.owner.call('tools.pool', { steps })).steps).toMatchObject([
      { changedTables: ['loose'] },
      { changedTables: ['item'] },
    ]);
    expect(await shop.rows('SELECT id FROM ms_item')).toEqual([{ id: 2 }]);
  });

  test('a writer beside the calls loses nothing, and none of its changes is recorded as theirs', async () => {
    let [isCalling, sold] = [true, 0];
    const selling = (async () => {
      for (; isCalling; sold++) await shop.rows('UPDATE ms_item SET stock = stock + 1 WHERE id = 1');
    })();
    const sql = 'UPDATE ms_item SET stock = stock + 1000000 WHERE id = 1';
    const calls = await Promise.all(
      Array.from({ length: 24 }, (_, at) => tool.run(at % 2 ? sql : ['START TRANSACTION', sql, 'COMMIT'])),
    );
    await tool.run(['UPDATE ms_item SET price = 0', 'crash']);
    isCalling = false;
    await selling;

    const steps = calls.map(({ written }) =>
      written.tables[0].rows.changed.map(({ before, after }) => after.stock - before.stock),
    );
    expect(steps).toEqual(Array(24).fill([1_000_000]));
    expect(await shop.rows('SELECT price, stock FROM ms_item WHERE id = 1')).toEqual([
      { price: '1.15', stock: 24_000_000 + sold },
    ]);
  });

  test.runIf(engine === 'MyISAM')(
    'after kill -9 an open Toolroom takes the call back unasked, and shows it as interrupted',
    async () => {
      const before = await state();
      const unit = await php.add(
        `$m->SqlTableLock(0, 'item', 1); $m->SqlQuery(0, 'DELETE FROM ms_item'); while (true);`,
      );
      const child = spawn(process.execPath, [CLI, '--store', shop.folder, 'call', unit, 'CmdTry']);
      await expect.poll(() => shop.rows('SELECT id FROM ms_item'), { timeout: 60_000 }).toEqual([]);
      child.kill('SIGKILL');
      await once(child, 'exit');
      await expect.poll(() => shop.rows('SELECT id FROM ms_item'), { timeout: 20_000 }).toHaveLength(2);
      expect(await state()).toEqual(before);
      expect(await shop.owner.call('activity.calls', { filter: { unit } })).toMatchObject([
        { verdict: 'interrupted', written: undefined },
      ]);
    },
  );
});
