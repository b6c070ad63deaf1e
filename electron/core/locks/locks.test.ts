import { describe, expect, test } from 'vitest';
import { startTestStore } from '../../testing/testStore.ts';
import { forceRelease, LockHolder, listLocks, releaseAbandonedLocks } from './locks.ts';

describe.each(['InnoDB', 'MyISAM'] as const)('table locks on %s', (engine) => {
  test('of ten holders who ask at once, one gets the table, and closing frees it', async () => {
    await using shop = await startTestStore({ engine });
    const holders = Array.from({ length: 10 }, () => new LockHolder(shop.store));

    const taken = await Promise.all(holders.map((holder, userId) => holder.take(['brand', 'store'], userId)));

    expect(taken.filter(Boolean)).toHaveLength(1);
    await Promise.all(holders.map((holder) => holder.close()));
    expect(await listLocks(shop.store)).toEqual([]);
    expect(await shop.rows('SELECT * FROM ms_toolroom_lock')).toEqual([]);
  });

  test("another program's lock blocks under either spelling, and only a person releases it", async () => {
    await using shop = await startTestStore({ engine });
    await shop.rows("INSERT INTO ms_oper_block VALUES ('ms_brand', NULL, NULL, '2026-01-05 09:00:00', 1)");
    const holder = new LockHolder(shop.store);

    expect(await holder.take(['store', 'brand'], 0)).toBe(false);
    expect(await holder.release(['brand'], 0)).toBe(0);
    await releaseAbandonedLocks(shop.store);
    const locks = await listLocks(shop.store);
    expect(locks).toEqual([
      { table: 'brand', userId: 0, login: 'MELBIS SYSTEM', operation: '', since: '2026-01-05 09:00:00' },
    ]);

    expect(await forceRelease(shop.store, locks[0])).toBe(true);
    expect(await holder.take(['store', 'brand'], 0)).toBe(true);
    await holder.close();
  });

  test("a dead holder's locks are freed and a live holder's stay", async () => {
    await using shop = await startTestStore({ engine });
    const [dead, live] = [new LockHolder(shop.store), new LockHolder(shop.store)];
    await dead.take(['brand'], 1);
    await live.take(['store'], 1);
    const [{ id }] = await shop.rows(
      "SELECT IS_USED_LOCK(holder) AS id FROM ms_toolroom_lock WHERE table_name = 'brand'",
    );
    await shop.rows(`KILL ${id}`);

    await expect
      .poll(async () => {
        await releaseAbandonedLocks(shop.store);
        return (await listLocks(shop.store)).map((lock) => lock.table);
      })
      .toEqual(['store']);
    await Promise.all([dead.close(), live.close()]);
  });

  test('a working table is busy only for its own user', async () => {
    await using shop = await startTestStore({ engine });
    const holder = new LockHolder(shop.store);
    expect([
      await holder.take(['u_store'], 1),
      await holder.take(['u_store'], 2),
      await holder.take(['u_store'], 1),
    ]).toEqual([true, true, false]);
    await holder.close();
    expect(await listLocks(shop.store)).toEqual([]);
  });

  test('a kept workspace outlasts its holder, until its own user frees it', async () => {
    await using shop = await startTestStore({ engine });
    const [opener, closer] = [new LockHolder(shop.store), new LockHolder(shop.store)];
    await opener.take(['u_store', 'store'], 1);
    opener.keepWorkspaces();
    await opener.close();
    await releaseAbandonedLocks(shop.store);
    expect(await listLocks(shop.store)).toMatchObject([{ table: 'u_store', userId: 1 }]);

    await shop.rows("INSERT INTO ms_oper_block VALUES ('u_topic', 1, 1, '2026-01-05 09:00:00', 1)");
    expect([await closer.release(['u_store'], 2), await closer.release(['u_store', 'u_topic'], 1)]).toEqual([0, 1]);
    await closer.close();
    expect(await listLocks(shop.store)).toMatchObject([{ table: 'u_topic' }]);
  });
});
