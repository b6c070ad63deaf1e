import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clientOf } from '../../client/direct.ts';
import { startRelay } from '../../testing/databaseRelay.ts';
import { FULL } from '../../testing/full.ts';
import { wordsOf } from '../../testing/sandbox.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { addSqlTool } from '../../testing/writes.ts';
import { openApp } from '../api/app.ts';
import { raw } from '../database/sql.ts';

const TABLES = {
  store: 'id INT PRIMARY KEY, how INT, edits INT, update_time DATETIME',
  store_info: 'id INT PRIMARY KEY, store_id INT, KEY (store_id)',
  orders_store: 'id INT AUTO_INCREMENT PRIMARY KEY, store_id INT, KEY (store_id)',
};
const STOCK = 100;
/** The call moves a stock by thousands and the shop by ones, so a stock tells whose work it holds. */
const restock = (id: number) => `UPDATE ms_store SET how = how + 1000, update_time = '2021-01-01' WHERE id = ${id}`;
const CALL = [
  restock(1),
  `INSERT INTO ms_store VALUES (3, ${STOCK}, 0, NULL)`,
  'INSERT INTO ms_store_info VALUES (3, 3)',
  restock(2),
  'DELETE FROM ms_store_info WHERE store_id = 2',
  restock(1),
];
const SHOP = {
  sell: (id: number) => `UPDATE ms_store SET how = how - 1 WHERE id = ${id}`,
  edit: (id: number) => `UPDATE ms_store SET edits = edits + 1, update_time = '2022-01-01' WHERE id = ${id}`,
  order: (id: number) => `INSERT INTO ms_orders_store (store_id) SELECT id FROM ms_store WHERE id = ${id}`,
};

/** A point is a share of the requests that the work sends to the database when nothing disturbs it. */
const point = fc.noBias(fc.integer({ min: 10, max: 100 }));
const acts = fc.array(
  fc.record({ at: point, kind: fc.constantFrom('sell', 'edit', 'order'), id: fc.constantFrom(1, 2, 3) }),
  { minLength: 1, maxLength: 4 },
);
const story = fc.record({
  ending: fc.constantFrom('crash', 'kill', 'undo', 'undo and skip', 'kill the undo'),
  killAt: point,
  duringCall: acts,
  duringUndo: acts,
});

test.each(['MyISAM', 'InnoDB'] as const)(
  'on %s, a shop that sells and edits at any point loses nothing, and every answer is true @full',
  { timeout: 600_000 },
  async (engine) => {
    await using shop = await startTestStore({ engine });
    await shop.addTables(TABLES);
    const tool = await addSqlTool(shop);
    using relay = await startRelay(shop.address);
    const app = await openApp(shop.folder, relay.overrides);
    await using _app = { [Symbol.asyncDispose]: () => app.close() };
    app.store.isHostOverridden = false;
    // Its own rounds would count among the requests. The shop's Toolroom recovers instead.
    await app.recovery.close();
    const client = clientOf(app, { userId: 1, door: 'cli', client: 'relayed', isDirect: true });
    const run = (sql: string[]) => client.call('tools.run', tool.request(sql));
    let done: string[] = [];

    async function reset() {
      done = [];
      for (const table of Object.keys(TABLES)) await shop.rows(`DELETE FROM ms_${table}`);
      await shop.rows(`INSERT INTO ms_store VALUES (1, ${STOCK}, 0, NULL), (2, ${STOCK}, 0, NULL)`);
      await shop.rows('INSERT INTO ms_store_info VALUES (2, 2)');
    }

    async function isShopWaiting() {
      const [rowWaits] = await shop.rows("SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_current_waits'");
      const isLockedOut = ({ db, State }) => db === shop.address.database && /Waiting for table/.test(State);
      return Number(rowWaits.Value) > 0 || (await shop.rows('SHOW PROCESSLIST')).some(isLockedOut);
    }

    /** At each of its points the work stands still, until the shop's statement has run or waits for a lock. */
    async function beside<T>(work: () => Promise<T>, requests: number, planned, killAt = Infinity) {
      const due = planned.toSorted((a, b) => a.at - b.at);
      let [sent, unfinished, acting] = [0, 0, Promise.resolve()];
      const act = ({ kind, id }) => {
        unfinished++;
        acting = acting.then(async () => {
          const { affectedRows } = await shop.db.run(raw(SHOP[kind](id)));
          if (affectedRows > 0) done.push(`${kind} ${id}`);
          unfinished--;
        });
      };
      relay.cutAfter(Math.floor((killAt * requests) / 100));
      relay.beforeEachRequest(async () => {
        sent++;
        while (due[0] && due[0].at * requests <= sent * 100) act(due.shift());
        while (unfinished > 0 && !(await isShopWaiting()));
      });
      const result = await work().catch(() => undefined);
      relay.beforeEachRequest(undefined);
      relay.cutAfter(Infinity);
      // After a kill, these come before the recovery.
      for (const late of due) act(late);
      await acting;
      const running = () => shop.owner.call('activity.calls', { filter: { verdicts: ['running'] } });
      await expect.poll(running, { interval: 5, timeout: 30_000 }).toEqual([]);
      return result;
    }

    /** Checks that the shop's work is all there. Gives, for each product, which of the call's writes it holds. */
    async function inspect() {
      const [products, infos] = [
        await shop.rows('SELECT * FROM ms_store'),
        await shop.rows('SELECT * FROM ms_store_info'),
      ];
      const orders = await shop.rows('SELECT store_id FROM ms_orders_store');
      return [1, 2, 3].map((id) => {
        const product = products.find((row) => row.id === id);
        const count = (kind: string) => done.filter((act) => act === `${kind} ${id}`).length;
        const kept = product && {
          sell: STOCK - (product.how % 1000),
          edit: product.edits,
          order: orders.filter(({ store_id }) => store_id === id).length,
        };
        expect(kept ?? { sell: 0, edit: 0, order: 0 }).toEqual({
          sell: count('sell'),
          edit: count('edit'),
          order: count('order'),
        });
        const hasInfo = infos.some(({ store_id }) => store_id === id);
        return `${product ? Math.floor(product.how / 1000) : 'none'}${hasInfo ? ' info' : ''}`;
      });
    }
    const [BEFORE, AFTER] = [
      ['0', '0 info', 'none'],
      ['2', '1', '0 info'],
    ];
    const expectWhole = (state: string[]) => {
      for (const [at, thing] of state.entries()) expect([BEFORE[at], AFTER[at]]).toContain(thing);
    };
    const lastId = async () => Number((await shop.rows('SELECT MAX(id) AS id FROM ms_toolroom_call'))[0].id);
    /** What Activity says has stayed of the work since that entry. */
    const stayedSince = async (id: number) =>
      (await shop.owner.call('activity.calls', {})).find((entry) => entry.id > id && entry.written)?.written;

    /** A cut in mid-statement may leave it open who wrote a value. Activity then says that, in place of a count. */
    function expectTrue(stayed, state: string[], untouched: string[]) {
      if (!stayed) expect(state).toEqual(untouched);
      else if (!stayed.unrecorded) expect(state).not.toEqual(untouched);
    }

    async function requestsOf(work: () => Promise<unknown>) {
      const { requests } = relay;
      await work();
      return relay.requests - requests;
    }
    await reset();
    await run([...CALL, 'crash']);
    const ofCrash = await requestsOf(() => run([...CALL, 'crash']));
    const ofCall = await requestsOf(() => run(CALL));
    const last = await lastId();
    const ofUndo = await requestsOf(() => client.call('undo.run', { of: [last] }));

    const property = fc.asyncProperty(story, async ({ ending, killAt, duringCall, duringUndo }) => {
      await reset();
      const start = await lastId();
      if (ending === 'crash') {
        const answer = wordsOf(await beside(() => run([...CALL, 'crash']), ofCrash, duringCall));
        const state = await inspect();
        expectWhole(state);
        expect(answer).toContain(state.join() === BEFORE.join() ? 'Nothing was changed' : 'except for');
        return expectTrue(await stayedSince(start), state, BEFORE);
      }
      const call = await beside(() => run(CALL), ofCall, duringCall, ending === 'kill' ? killAt : Infinity);
      if (ending === 'kill' && !call?.result) return expectTrue(await stayedSince(start), await inspect(), BEFORE);
      expect(await inspect()).toEqual(AFTER);

      const request = { of: [call.written.call], skipConflicts: ending !== 'undo' };
      const isKilled = ending === 'kill the undo';
      const undone = await beside(
        () => client.call('undo.run', request),
        ofUndo,
        duringUndo,
        isKilled ? killAt : Infinity,
      );
      const state = await inspect();
      if (isKilled && !undone) return expectTrue(await stayedSince(call.written.call), state, AFTER);
      expectWhole(state);
      if (undone.state === 'conflicts' || !undone.written) expect(state).toEqual(AFTER);
      else expect(state).not.toEqual(AFTER);
      expect(state.join() === BEFORE.join()).toBe(undone.conflictCount === 0);
    });
    await fc.assert(property, { seed: 24, endOnFailure: true, numRuns: FULL ? 200 : 15 });
  },
);
