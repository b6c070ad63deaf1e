import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startRelay } from '../../testing/databaseRelay.ts';
import { FULL } from '../../testing/full.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { LockHolder, listLocks } from '../locks/locks.ts';
import { misfit, readSchema } from '../schema/schema.ts';
import { openStore } from '../store/store.ts';
import { Database, MAX_RUNNING_CALLS } from './database.ts';
import { sql } from './sql.ts';
import { toRefusal } from './toRefusal.ts';

const shop = await startTestStore();
afterAll(() => shop.app.close());

async function throughRelay() {
  const relay = await startRelay(shop.address);
  const store = await openStore(shop.folder, relay.overrides);
  return {
    relay,
    store,
    db: store.db,
    async [Symbol.asyncDispose]() {
      await store.close();
      relay[Symbol.dispose]();
    },
  };
}

// They mostly wait, so they wait together.
describe.concurrent('connections', () => {
  test('silent ones fail their statements and give up their locks, and the next statement works', async () => {
    await using far = await throughRelay();
    const holder = new LockHolder(far.store);
    await holder.take(['brand'], 1);
    await Promise.all([1, 2, 3].map(() => far.db.rows(sql`DO SLEEP(0.05)`)));
    far.relay.goSilent();

    await expect(far.db.rows(sql`SELECT 1`)).rejects.toMatchObject({ code: 'no_connection' });
    await holder.close();

    expect(await listLocks(far.store)).toEqual([]);
  });

  test('a server that answers nobody is noticed, and closing does not wait for it', async () => {
    await using far = await throughRelay();
    far.relay.goSilent({ newOnesToo: true });
    await expect(far.db.rows(sql`SELECT 1`)).rejects.toThrow('went silent');
  });

  test('a slow statement is not taken for silence, nor is a holder that sends nothing', async () => {
    const [waiting, idle] = [await shop.db.hold(), await shop.db.hold()];
    await idle.run(sql`SET SESSION wait_timeout = 6`);
    const answers = await Promise.all([shop.db, waiting].map((db) => db.first(sql`SELECT SLEEP(9) AS cut`)));
    expect(answers.map(({ cut }) => Number(cut))).toEqual([0, 0]);
    await idle.run(sql`DO 1`);
    waiting.release();
    idle.destroy();
  });

  test('a burst takes a bounded number, and all but one go back @full', async () => {
    await using far = await throughRelay();
    const holdTwo = async () => {
      const first = await far.db.hold();
      await sleep(10);
      const second = await far.db.hold();
      await far.db.rows(sql`DO SLEEP(0.01)`);
      for (const connection of [first, second]) connection.release();
    };
    await Promise.all(Array.from({ length: 100 }, () => shop.app.php.admit(holdTwo)));

    expect(far.relay.connections()).toBeGreaterThan(MAX_RUNNING_CALLS);
    expect(far.relay.connections()).toBeLessThanOrEqual(2 * MAX_RUNNING_CALLS + 4);
    if (FULL) await expect.poll(far.relay.connections, { timeout: 60_000 }).toBe(1);
    expect(await far.db.first(sql`SELECT 'here' AS still`)).toEqual({ still: 'here' });
  });
});

describe('a utf8mb3 table', () => {
  beforeAll(async () => {
    await shop.rows('CREATE TABLE ms_narrow (name VARCHAR(5)) ENGINE = MyISAM CHARSET = utf8mb3');
    await shop.rows("INSERT INTO ms_narrow VALUES ('a?'), ('a\uFFFD'), ('Чай')");
  });
  const names = async (where) =>
    (await shop.db.rows(sql`SELECT name FROM ms_narrow WHERE ${where}`)).map((row) => row.name);

  test('has no rows for an emoji, and still finds the other values', async () => {
    expect(await names(sql`name = ${'a😀'}`)).toEqual([]);
    expect(await names(sql`name LIKE ${'%😀%'}`)).toEqual([]);
    expect(await names(sql`name IN (${'a😀'}, ${'чай'})`)).toEqual(['Чай']);
  });

  test.each([
    ['a😀', /emoji.*utf8mb4/, 'The column name is utf8mb3 and cannot keep 😀'],
    ['Чайник', /too long.*'name'/, 'The column name takes 5 characters, and this has 6'],
  ])('refuses %s with the cause', async (name, afterwards, beforehand) => {
    const refusal = toRefusal(await shop.db.run(sql`INSERT INTO ms_narrow VALUES (${name})`).catch((error) => error));
    expect(refusal).toMatchObject({ code: 'invalid', message: expect.stringMatching(afterwards) });
    const [column] = (await readSchema(shop.db, ['narrow'])).get('narrow');
    expect(misfit(column, name).en).toContain(beforehand);
    expect(misfit(column, 'Чайка')).toBeUndefined();
  });

  test('of versions refuses a module with an emoji, and lets one that has it be corrected', async () => {
    await shop.rows('ALTER TABLE ms_user_file_version CONVERT TO CHARACTER SET utf8mb3');
    const [name, base] = ['sample_smile.php', '<?php\n// 😀\n'];
    await shop.writeUnit(name, base);
    const save = (text) => shop.owner.call('units.save', { files: [{ name, base, text }] });

    await expect(save('<?php\n\n// 🙂\n')).rejects.toThrow(/line 3 has 🙂.*"\\u\{1F642\}"/);
    await save('<?php\n');

    expect(await shop.rows('SELECT content FROM ms_user_file_version ORDER BY id LIMIT 1')).toEqual([
      { content: '<?php\n// \\u{1F600}\n' },
    ]);
  });
});

test('TLS that was asked for is never dropped', async () => {
  using relay = await startRelay(shop.address);
  const db = new Database({ ...shop.address, ...relay.overrides, socket: undefined, tls: true }, 'ms');
  expect(toRefusal(await db.rows(sql`SELECT 1`).catch((error) => error)).message).toContain(
    'TLS to the database failed',
  );
  await db.close();
});

test('a store opens by the path of its config.json, and a mistyped database is named as the cause', async () => {
  const store = await openStore(`${shop.folder}/config.json`, {});
  await store.close();
  expect(store.folder).toBe(shop.folder);

  const user = shop.address.database;
  await shop.rows(`CREATE USER '${user}'@'${shop.address.socket ? 'localhost' : '%'}' IDENTIFIED BY 'sample'`);
  for (const login of [{}, { user, password: 'sample' }])
    await expect(openStore(shop.folder, { ...login, database: 'shpo' })).rejects.toThrow("Check the database's name");
});
