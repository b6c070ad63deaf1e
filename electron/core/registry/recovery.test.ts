import { readFile, stat, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { invert } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { startRelay } from '../../testing/databaseRelay.ts';
import { FULL } from '../../testing/full.ts';
import {
  addSampleRows,
  changesBy,
  dumpRegistry,
  sampleCommand,
  sampleField,
  sampleNode,
  saveEdit,
} from '../../testing/sampleRegistry.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';
import { listLocks, releaseAbandonedLocks } from '../locks/locks.ts';
import { readActor } from '../people/actor.ts';
import { openStore } from '../store/store.ts';
import { readUnitFile } from '../unitFiles/unitFiles.ts';
import { readRegistry } from './readRegistry.ts';
import { saveChangeSet } from './saveChangeSet.ts';

/** A second opening of the store, whose every request to the database passes a relay. */
async function openThroughRelay(shop: TestStore) {
  const relay = await startRelay(shop.address);
  const store = await openStore(shop.folder, relay.overrides);
  store.settings.liveFolder = true;
  return {
    relay,
    store,
    async [Symbol.asyncDispose]() {
      await store.close();
      relay[Symbol.dispose]();
    },
  };
}

function editEveryTable({ nodes, commands, fields, grants }: Registry) {
  nodes.push(sampleNode(-1, 'Racks', { parentId: 1, pos: 0.5 }));
  nodes.splice(2, 1);
  commands.push(sampleCommand(-1, -1, 'CmdCount', { pos: 9 }));
  commands[0].descr = 'Edited';
  fields.push(sampleField(-1, -1, 'rack', { pos: 9 }));
  fields[0].descr = 'Edited';
  fields.splice(1, 1);
  grants.splice(0, 1, { id: -1, commandId: -1, userId: 1, groupId: null });
}

test.runIf(FULL)(
  'a save that is cut off at any request leaves MyISAM tables and files wholly before or wholly after @full',
  async () => {
    await using shop = await startTestStore({ engine: 'MyISAM', version: '520' });
    await saveEdit(shop, addSampleRows);
    await shop.writeUnit('shop_agent_bins.php', 'old');
    const actor = await readActor(shop.store, 1);
    const rows = changesBy(await readRegistry(shop.store), editEveryTable);
    const files = [
      { name: 'shop_agent_bins.php', before: 'old', after: 'new' },
      { name: 'shop_agent_racks.php', before: null, after: 'added' },
    ];
    const counters = await shop.rows("SELECT * FROM ms_generator WHERE table_name LIKE 'agent_tool%'");
    const state = async () =>
      JSON.stringify([
        await dumpRegistry(shop),
        await Promise.all(files.map(({ name }) => readUnitFile(shop.store, name))),
      ]);
    const reset = async () => {
      const [last] = (await shop.owner.call('history.list', {})).entries;
      if (last.summary === 'All') await shop.owner.call('history.revert', { id: last.id, summary: 'Back' });
      for (const { table_name, gen_value } of counters)
        await shop.rows(`UPDATE ms_generator SET gen_value = ${gen_value} WHERE table_name = '${table_name}'`);
    };
    const before = await state();
    await saveChangeSet(shop.store, actor, { summary: 'All', rows, files });
    const after = await state();
    let torn = 0;

    for (let step = 0, isCut = true; isCut; step++) {
      await reset();
      await using victim = await openThroughRelay(shop);
      victim.relay.cutAfter(step);
      const start = victim.relay.requests;
      const saving = saveChangeSet(victim.store, actor, { summary: 'All', rows, files });
      const isSaved = await saving.then(Boolean, () => false);
      isCut = victim.relay.requests - start > step;
      if (![before, after].includes(await state())) torn++;

      await readRegistry(shop.store);

      expect(await state(), `cut after ${step} requests`).toBe(isSaved ? after : before);
      await expect.poll(() => releaseAbandonedLocks(shop.store).then(() => listLocks(shop.store))).toEqual([]);
    }
    expect(torn).toBeGreaterThan(10);
  },
);

test('recovery leaves a row that someone has changed since the cut', async () => {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  await saveEdit(shop, addSampleRows);
  const { id } = await saveEdit(shop, ({ commands }) => {
    for (const command of commands) command.descr = 'Cut off';
  });
  await shop.rows(`UPDATE ms_toolroom_change_set SET state = 'writing' WHERE id = ${id}`);
  await shop.rows("UPDATE ms_agent_tool_command SET descr = 'Theirs' WHERE id = 2");

  expect((await readRegistry(shop.store)).commands.map(({ descr }) => descr)).toEqual(['', 'Theirs', '']);
  expect((await shop.owner.call('history.list', {})).entries).toHaveLength(1);
});

test('recovery repairs a MyISAM table that the database died in, and puts back the row that it lost', async () => {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  await saveEdit(shop, addSampleRows);
  const before = await dumpRegistry(shop);
  const [{ folder }] = await shop.rows('SELECT @@datadir AS folder');
  const path = join(String(folder), String(shop.address.database), 'ms_agent_tool_command');
  await shop.rows('FLUSH TABLES ms_agent_tool_command');
  const index = await readFile(`${path}.MYI`);
  const { id } = await saveEdit(shop, ({ commands }) => {
    for (const command of commands) command.descr = 'Cut off. '.repeat(100);
  });
  // As a kill leaves it: the index is not written yet, and the last row only in part.
  await shop.rows('FLUSH TABLES ms_agent_tool_command');
  await writeFile(`${path}.MYI`, index);
  await truncate(`${path}.MYD`, (await stat(`${path}.MYD`)).size - 200);
  await shop.rows(`UPDATE ms_toolroom_change_set SET state = 'writing' WHERE id = ${id}`);

  await readRegistry(shop.store);

  expect(await dumpRegistry(shop)).toEqual(before);
});

test('a reader never sees half of a save', async () => {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  await using reader = await openThroughRelay(shop);
  const id = Number((await saveEdit(shop, addSampleRows)).id);
  const { rows } = await shop.owner.call('history.get', { id });
  const seen = new Set<string>();
  let isSaving = true;
  const reading = (async () => {
    while (isSaving) seen.add(String(Object.values(await readRegistry(reader.store)).map(({ length }) => length)));
  })();

  for (let round = 0; round < 20; round++)
    await shop.owner.call('registry.save', { summary: '', rows: round % 2 ? rows : invert(rows) });
  isSaving = false;
  await reading;

  expect([...seen].sort()).toEqual(['0,0,0,0', '4,3,3,1']);
});

test('reading, saving and moving a branch take as many requests for 200 rows as for 2', async () => {
  const count = async (size: number) => {
    await using shop = await startTestStore({ engine: 'MyISAM' });
    await saveEdit(shop, ({ nodes, commands }) => {
      nodes.push(sampleNode(-1, 'First', { folder: true }), sampleNode(-2, 'Second', { folder: true }));
      for (let id = -3; id > -3 - size; id--) {
        nodes.push(sampleNode(id, `Tool${-id}`, { parentId: -1 }));
        commands.push(sampleCommand(id, id, 'CmdList'));
      }
    });
    await using far = await openThroughRelay(shop);
    // The first read opens the pool's connections.
    const rows = changesBy(await readRegistry(far.store), ({ nodes, commands }) => {
      nodes[0].parentId = 2;
      for (const command of commands) command[command.id % 2 ? 'descr' : 'name'] = `Edited${command.id}`;
    });
    const start = far.relay.requests;
    await readRegistry(far.store);
    const read = far.relay.requests - start;
    await saveChangeSet(far.store, await readActor(shop.store, 1), { summary: '', rows });
    expect(await shop.rows('SELECT id FROM ms_agent_tool WHERE tlevel = 2')).toHaveLength(size);
    return { read, save: far.relay.requests - start - read };
  };

  const few = await count(2);

  expect(await count(200)).toEqual(few);
  expect(few.read).toBeLessThanOrEqual(6);
  expect(few.save).toBeLessThan(40);
});
