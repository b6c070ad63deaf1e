import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { undoMessage } from '../../client/undoView.ts';
import { sandboxOf, wordsOf } from '../../testing/sandbox.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { addSqlTool, agentOf, checksums } from '../../testing/writes.ts';
import { HeldConnection } from '../database/database.ts';
import { ModuleConnection } from '../sql/moduleConnection.ts';
import { readRecord } from '../writes/storedRecord.ts';
import { Recovery } from './recovery.ts';
import { planSteps, restoring } from './restore.ts';
import { showPlan } from './showPlan.ts';
import { readWayBack } from './wayBack.ts';

const TABLES = {
  brand: 'id INT PRIMARY KEY',
  store: 'id INT PRIMARY KEY, brand_id INT, price INT, curr CHAR(3), how INT, update_time DATETIME',
  topic_store: 'id INT PRIMARY KEY, topic_id INT, store_id INT, KEY (store_id)',
  files_store: 'id INT PRIMARY KEY, elem_id INT, file_name CHAR(20), real_name CHAR(20)',
  orders: 'id INT PRIMARY KEY, code CHAR(9)',
  orders_version: 'id INT PRIMARY KEY, order_id INT, total_sum INT',
  orders_store: 'id INT PRIMARY KEY, version_id INT, store_id INT, amount INT',
};

describe.each(['MyISAM', 'InnoDB'] as const)('later work on %s', (engine) => {
  let shop: TestStore;
  let tool: Awaited<ReturnType<typeof addSqlTool>>;

  beforeAll(async () => {
    shop = await startTestStore({ engine });
    await shop.addTables(TABLES);
    tool = await addSqlTool(shop);
  });
  afterAll(() => shop.app.close());
  beforeEach(async () => {
    for (const table of Object.keys(TABLES)) await shop.rows(`DELETE FROM ms_${table}`);
    await shop.rows("INSERT INTO ms_store VALUES (1, 0, 500, 'UAH', 100, '2020-01-01'), (2, 0, 9, 'UAH', 5, NULL)");
  });

  const read = async (what: string) => (await shop.rows(`SELECT ${what}`)).map((row) => Object.values(row).join());
  const skip = (call) => tool.undo(call, { skipConflicts: true });
  const sums = () => checksums(shop, Object.keys(TABLES));

  /** Calls `act` after each statement that Toolroom sends for a call or an undo. */
  function afterStatements(act: (sql: string) => unknown) {
    const { send } = ModuleConnection.prototype;
    return vi.spyOn(ModuleConnection.prototype, 'send').mockImplementation(async function (sql, ...more) {
      const result = await send.call(this, sql, ...more);
      await act(sql);
      return result;
    });
  }

  /** Runs a call that crashes. The shop runs `later` where the call has `SELECT 'shop'`. */
  async function crash(statements: string[], later: string) {
    using _spy = afterStatements((sql) => sql === "SELECT 'shop'" && shop.rows(later));
    return wordsOf(await tool.run([...statements, 'crash']));
  }

  const restock = (count: number) => `UPDATE ms_store SET how = how + ${count} WHERE id = 1`;
  const SALE = 'UPDATE ms_store SET how = how - 1 WHERE id = 1';

  test.each([
    [50, 20, '169'],
    [1, 1, '101'],
  ])('a sale between restocking by %i and by %i is a conflict, in an undo and in a rollback', async (one, two, how) => {
    const first = await tool.run(restock(one));
    await shop.rows(SALE);
    const second = await tool.run(restock(two));
    expect(await tool.undo(first, { of: [first.written.call, second.written.call] })).toMatchObject({
      state: 'conflicts',
      conflicts: [{ kind: 'changed', key: { id: '1' }, values: [{ column: 'how', before: '100', now: how }] }],
    });

    await shop.rows('UPDATE ms_store SET how = 100 WHERE id = 1');
    expect(await crash([restock(one), "SELECT 'shop'", restock(two)], SALE)).toContain('except for');
    expect(await read('how FROM ms_store WHERE id = 1')).toEqual([how]);
  });

  test('a row that was sold from, and then removed by a call that crashed, returns with the sale', async () => {
    expect(await crash([restock(50), "SELECT 'shop'", 'DELETE FROM ms_store'], SALE)).toContain('except for');
    expect(await read('how FROM ms_store ORDER BY id')).toEqual(['149', '5']);
  });

  test('a row that one statement reaches twice is no conflict', async () => {
    const before = await sums();
    await tool.undo(await tool.run('UPDATE ms_store a JOIN ms_store b SET a.how = 1, b.how = 1'));
    expect(await sums()).toEqual(before);
  });

  const ADD_PRODUCT = ['INSERT INTO ms_store (id, price) VALUES (3, 1)', 'INSERT INTO ms_topic_store VALUES (1, 1, 3)'];

  test('a product that was ordered before its call crashed stays whole, and the answer says so', async () => {
    const answer = await crash(
      [...ADD_PRODUCT, restock(50), "SELECT 'shop'"],
      'INSERT INTO ms_orders_store VALUES (1, 1, 3, 1)',
    );
    expect(answer).toMatch(/except for .*store/);
    expect(await read('id, how FROM ms_store ORDER BY id')).toEqual(['1,100', '2,5', '3,']);
    expect(await read('store_id FROM ms_topic_store')).toEqual(['3']);
    const [entry] = await shop.owner.call('activity.calls', {});
    expect(entry.written.tables).toEqual([
      { table: 'store', added: 1, changed: 0, removed: 0 },
      { table: 'topic_store', added: 1, changed: 0, removed: 0 },
    ]);
  });

  test("a new order with a deleted order's id does not get its lines", async () => {
    await shop.rows("INSERT INTO ms_orders VALUES (7, 'old'), (8, 'other')");
    await shop.rows('INSERT INTO ms_orders_version VALUES (1, 7, 0), (2, 8, 0)');
    await shop.rows('INSERT INTO ms_orders_store VALUES (1, 1, 1, 1), (2, 2, 1, 1)');
    const call = await tool.run(['orders_store', 'orders_version', 'orders'].map((name) => `DELETE FROM ms_${name}`));
    await shop.rows("INSERT INTO ms_orders VALUES (7, 'new')");

    expect(undoMessage(await skip(call))).toContain('Undone in part. 1 change(s) conflict');
    expect([await read('id FROM ms_orders_version'), await read('id FROM ms_orders_store')]).toEqual([['2'], ['2']]);
  });

  test('a new brand with a deleted brand’s id does not get its products', async () => {
    await shop.rows('ALTER TABLE ms_brand ADD name CHAR(9)');
    await shop.rows("INSERT INTO ms_brand VALUES (7, 'old')");
    await shop.rows('UPDATE ms_store SET brand_id = 7');
    const call = await tool.run(['UPDATE ms_store SET brand_id = 0', 'DELETE FROM ms_brand']);
    await shop.rows("INSERT INTO ms_brand VALUES (7, 'new')");
    await skip(call);
    await shop.rows('ALTER TABLE ms_brand DROP name');
    expect(await read('brand_id FROM ms_store')).toEqual(['0', '0']);
  });

  test("an order's total stays when its changed line does", async () => {
    await shop.rows('INSERT INTO ms_orders_version VALUES (1, 7, 10), (2, 8, 10)');
    await shop.rows('INSERT INTO ms_orders_store VALUES (5, 1, 1, 1), (6, 2, 1, 1)');
    const call = await tool.run([
      'UPDATE ms_orders_store SET amount = 2',
      'UPDATE ms_orders_version SET total_sum = 20',
    ]);
    await shop.rows('UPDATE ms_orders_store SET amount = 3 WHERE id = 5');
    await skip(call);
    expect(await read('total_sum FROM ms_orders_version ORDER BY id')).toEqual(['20', '10']);
  });

  test('the time of the last change is no conflict', async () => {
    const call = await tool.run("UPDATE ms_store SET price = 1, update_time = '2021-01-01' WHERE id = 1");
    await shop.rows("UPDATE ms_store SET how = 7, update_time = '2022-01-01' WHERE id = 1");
    expect(undoMessage(await tool.undo(call))).toBe('Undone.');
    expect(await read('price, how, YEAR(update_time) FROM ms_store WHERE id = 1')).toEqual(['500,7,2022']);
  });

  test('a corrected price keeps its currency, and a corrected new product its section', async () => {
    const call = await tool.run(["UPDATE ms_store SET price = 12, curr = 'USD'", ...ADD_PRODUCT]);
    await shop.rows('UPDATE ms_store SET price = 13 WHERE id <> 2');
    expect(await skip(call)).toMatchObject({ conflictCount: 2, changes: { tables: [{ changed: 1, removed: 0 }] } });
    expect(await read('price, curr FROM ms_store ORDER BY id')).toEqual(['13,USD', '9,UAH', '13,']);
    expect(await read('store_id FROM ms_topic_store')).toEqual(['3']);
  });

  test('a renamed photo keeps its file, and a replaced file its row', async () => {
    const call = await sandboxOf(shop).run(`foreach ([1, 2, 3] as $id) {
      $m->SqlQuery(0, "INSERT INTO ms_files_store VALUES ($id, $id, '$id.jpg', '')");
      file_put_contents("/store/files/$id.jpg", 'photo');
    } return ['result' => true];`);
    const { filesFolder } = shop.store;
    await shop.rows("UPDATE ms_files_store SET real_name = 'front' WHERE id = 1");
    await writeFile(join(filesFolder, '2.jpg'), 'retouched');
    await skip(call);
    const photos = (await readdir(filesFolder)).filter((name) => name.endsWith('.jpg')).sort();
    for (const name of photos) await rm(join(filesFolder, name));
    expect([photos, await read('id FROM ms_files_store ORDER BY id')]).toEqual([
      ['1.jpg', '2.jpg'],
      ['1', '2'],
    ]);
  });

  test('an undo that found nothing to do says so', async () => {
    const call = await tool.run(restock(1));
    await shop.rows(SALE);
    expect(undoMessage(await tool.undo(call))).toMatch(/^Nothing was undone\. All .* already/);
  });

  test('the planner takes back only the things that it is given', async () => {
    const { written } = await tool.run([restock(1), ...ADD_PRODUCT]);
    const stored = await readRecord(shop.db, [written.call]);
    const plan = await restoring(shop.store, shop.app.php.connections, async (session) => {
      const way = await readWayBack(session, { ...stored, isRollback: false, only: new Set(['ms_store:3']) });
      return planSteps(session, way, way.steps);
    });
    expect((await showPlan(shop.store, plan, [], [], undefined)).tables).toEqual([
      { table: 'store', added: 0, changed: 0, removed: 1 },
      { table: 'topic_store', added: 0, changed: 0, removed: 1 },
    ]);
  });

  test('a call that fills the disk is taken back without new space', async () => {
    const before = await sums();
    const full = () => Object.assign(new Error('The table is full'), { errno: 1114, sqlState: 'HY000' });
    let isFull = false;
    const { run } = HeldConnection.prototype;
    using _record = vi.spyOn(HeldConnection.prototype, 'run').mockImplementation(function (statement) {
      const isRefused = isFull && /INSERT INTO \S+toolroom_part/.test(statement.parts.join());
      return isRefused ? Promise.reject(full()) : run.call(this, statement);
    });
    using _statements = afterStatements((sql) => {
      isFull ||= sql === "SELECT 'full'";
      if (isFull && sql.startsWith('CREATE TEMPORARY')) throw full();
    });
    const call = await tool.run([
      ...ADD_PRODUCT,
      'UPDATE ms_store SET how = 0',
      "SELECT 'full'",
      'DELETE FROM ms_store',
    ]);
    expect(wordsOf(call)).toMatch(/disk is full.*Nothing was changed/);
    expect(await sums()).toEqual(before);
    expect(await shop.owner.call('activity.calls', { filter: { verdicts: ['running'] } })).toEqual([]);
  });

  test.runIf(engine === 'InnoDB')(
    'an undo that fails just before its commit is known to have changed nothing',
    async () => {
      const call = await tool.run(restock(50));
      const { send } = ModuleConnection.prototype;
      let isCut = false;
      using _spy = vi.spyOn(ModuleConnection.prototype, 'send').mockImplementation(async function (sql, ...more) {
        if (isCut || sql !== 'COMMIT') return send.call(this, sql, ...more);
        isCut = true;
        await this.kill();
        await shop.rows(SALE);
        throw new Error('Connection lost');
      });
      await expect(tool.undo(call)).rejects.toThrow();
      expect(await read('how FROM ms_store WHERE id = 1')).toEqual(['149']);
      expect((await shop.owner.call('activity.calls', {}))[0]).toMatchObject({
        verdict: 'crashed',
        written: undefined,
      });
    },
  );

  describe('a long undo', () => {
    const ids = Array.from({ length: 600 }, (_, at) => at + 10);
    const IMPORT = [
      'INSERT INTO ms_brand VALUES (1)',
      `INSERT INTO ms_store (id, brand_id) VALUES ${ids.map((id) => `(${id}, 1)`)}`,
      'INSERT INTO ms_topic_store SELECT id, 1, id FROM ms_store WHERE id >= 10',
    ];
    const isStepEnd = (sql: string) => sql === 'COMMIT' || sql === 'UNLOCK TABLES';
    const pause = (isPaused: boolean) => shop.owner.call('guards.set', { isPaused });
    const counts = async () =>
      (await read(`${['brand', 'store', 'topic_store'].map((name) => `(SELECT COUNT(*) FROM ms_${name})`)}`)).join();

    test('lets the shop in between steps, which shows it whole products, and a redo does too', async () => {
      const call = await tool.run(IMPORT);
      const seen = new Set<string>();
      using _spy = afterStatements(async (sql) => {
        if (isStepEnd(sql)) await shop.rows('REPLACE INTO ms_orders_store VALUES (1, 1, 1, 1)');
        // A read of InnoDB does not wait even within a step.
        if (isStepEnd(sql) || (engine === 'InnoDB' && sql.startsWith('DELETE'))) seen.add(await counts());
      });
      const undone = await tool.undo(call);
      expect([...seen].slice(-2)).toEqual(['1,102,100', '0,2,0']);
      seen.clear();
      await tool.undo(undone);
      expect([...seen]).toEqual(['1,502,500', '1,602,600']);
    });

    test("an agent's stops at the next step once agents are paused, and is taken back", async () => {
      const call = await tool.run(IMPORT);
      let steps = 0;
      using _spy = afterStatements((sql) => isStepEnd(sql) && ++steps === 1 && pause(true));
      const atStop = new Set<string>();
      using _watch = vi.spyOn(shop.app.recovery, 'rollBack').mockImplementation(async function (...call) {
        atStop.add(await counts());
        return Recovery.prototype.rollBack.apply(this, call);
      });
      const undoing = agentOf(shop).call('undo.run', { of: [call.written.call] });
      await expect(undoing.finally(() => pause(false))).rejects.toThrow('paused');
      expect([...atStop, await counts()]).toEqual(['1,102,100', '1,602,600']);
    });

    test('writes nothing when its last thing conflicts, before it starts or while it runs', async () => {
      const call = await tool.run(IMPORT);
      const order = 'INSERT INTO ms_orders_store VALUES (1, 1, 609, 1)';
      await shop.rows(order);
      expect(await tool.undo(call)).toMatchObject({ state: 'conflicts', conflicts: [{ key: { id: '609' } }, {}] });
      await shop.rows('DELETE FROM ms_orders_store');

      let isOrdered = false;
      using _spy = afterStatements(async (sql) => {
        if (isOrdered || !isStepEnd(sql)) return;
        isOrdered = true;
        await shop.rows(order);
      });
      await expect(tool.undo(call)).rejects.toThrow('while the undo ran');
      expect(await counts()).toBe('1,602,600');
      await skip(call);
      expect(await counts()).toBe('1,3,1');
    });
  });
});
