import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isEqual, pickBy } from 'es-toolkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { answerOf, type DemoStore, demoUnit, photoOf, startDemoStore } from '../../electron/testing/demoStore.ts';
import { FULL } from '../../electron/testing/full.ts';
import type { RowValues, TableChanges } from '../../shared/writes/changes.ts';
import { readShippedTools } from '../shippedTools.ts';

const READING = /^Cmd(Sign|Sales|Query|Find|Read|\w*List|ListClosed)$/;

/** In an order in which each succeeds: the real run of one is the ground of the next. */
const WRITES: [tool: string, command: string, params: object, files?: ReturnType<typeof photoOf>[]][] = [
  ['ORDER', 'CmdCreate', { lines: [{ store_id: 10, amount: 2 }], buyer: { NAME: 'Sample buyer' } }],
  ['ORDER', 'CmdState', { id: 4, options: { STATE: 'PACKED' } }],
  ['ORDER', 'CmdBuyer', { id: 4, buyer: { ADDRESS: '9 Sample Street' } }],
  ['CURRENCY', 'CmdRates', {}],
  ['CURRENCY', 'CmdAdd', { name: 'Pound', multiplex: 1.25 }],
  ['CURRENCY', 'CmdUpdate', { id: [3, 4], skey: 'XXX' }],
  ['CURRENCY', 'CmdPos', { type: 'POS', data: [{ id: 4 }] }],
  ['CURRENCY', 'CmdRemove', { id: 2, apply: true, relation: true }],
  ['KEY_VALUE', 'CmdValueAdd', { key_code: 'TASK_KIND_KEY', key_name: 'kChore' }],
  ['KEY_VALUE', 'CmdValueUpdate', { id: 2, value_txt: 'Right now' }],
  ['KEY_VALUE', 'CmdValuePos', { key_code: 'TASK_KIND_KEY', type: 'MOVE', data: [{ id: 2, inc: 2 }] }],
  ['KEY_VALUE', 'CmdValueRemove', { id: 3, apply: true }],
  ['USER', 'CmdAdd', { login: 'packer', group_id: 2 }],
  ['USER', 'CmdUpdate', { id: 7, name: 'Sample packer' }],
  ['USER', 'CmdRemove', { id: 5, apply: true }],
  ['TASK', 'CmdAdd', { name: 'First', exec_id: 1 }],
  ['TASK', 'CmdState', { task_id: 6, state_key: 'kAccept' }],
  ['TASK', 'CmdNoteAdd', { task_id: 6, content: 'Nearly there' }],
  ['TASK', 'CmdDone', { task_id: 6 }],
  ['TASK', 'CmdPass', { task_id: 6, exec_id: 2 }],
  ['TASK', 'CmdClose', { task_id: 6 }],
  ['PRODUCT', 'CmdUpdate', { id: [1, 2], no_visible: true }],
  ['PRODUCT', 'CmdPriceImport', { rows: [3, 4].map((number) => ({ code: `SAMPLE-0000${number}`, how: 99 })) }],
  ['PRODUCT', 'CmdReprice', { query: { store: { brand: { field: 'id', op: 'eq', value: 2 } } }, percent: 7 }],
  ['PRODUCT', 'CmdPhotoAdd', {}, [photoOf(1), photoOf(2)]],
  ['PRODUCT', 'CmdPhotoRemove', { id: 1, apply: true }],
  ['PRODUCT', 'CmdRemove', { id: 2, apply: true }],
];

/** Hides the clock and the generated password, the only things in which two runs may differ. */
function steady<T>(value: T): T {
  const text = JSON.stringify(value)
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g, 'TIME')
    .replace(/"pass_code":"[^"]*"/g, '"pass_code":""')
    .replace(/password is \w+/, 'password is');
  return JSON.parse(text);
}

async function snapshot(shop: DemoStore) {
  const names = (await shop.column('SHOW TABLES')).filter((name) => !name.startsWith('ms_toolroom_'));
  const rows: Record<string, RowValues[]> = {};
  const definitions: unknown[] = [];
  for (const name of names) {
    const asText = (row: object) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [key, value === null ? null : String(value)]));
    rows[name.slice(3)] = (await shop.rows(`SELECT * FROM ${name} ORDER BY 1`)).map(asText);
    // It holds the AUTO_INCREMENT position.
    definitions.push(await shop.rows(`SHOW CREATE TABLE ${name}`));
  }
  const files: Record<string, string> = {};
  for (const name of await readdir(shop.folder, { recursive: true })) {
    const path = join(shop.folder, name);
    files[name] = (await stat(path)).isFile()
      ? createHash('md5')
          .update(await readFile(path))
          .digest('hex')
      : 'folder';
  }
  return { rows, definitions, files, checksums: await shop.rows(`CHECKSUM TABLE ${names.join(', ')}`) };
}

type Snapshot = Awaited<ReturnType<typeof snapshot>>;

function differences(before: Snapshot, after: Snapshot): TableChanges[] {
  // Counters are a means, which a rehearsal does not report.
  const tables = Object.keys(before.rows).filter((table) => table !== 'generator');
  return tables.flatMap((table) => {
    const [was = [], is = []] = [before.rows[table], after.rows[table]];
    const twin = (rows: RowValues[], row: RowValues) => rows.find(({ id }) => id === row.id);
    const added = is.filter((row) => !twin(was, row));
    const removed = was.filter((row) => !twin(is, row));
    const changed = was.flatMap((row) => {
      const now = twin(is, row);
      const differing = (values: RowValues) => pickBy(values, (_, name) => name === 'id' || row[name] !== now[name]);
      return now && !isEqual(now, row) ? [{ before: differing(row), after: differing(now) }] : [];
    });
    const counts = { added: added.length, changed: changed.length, removed: removed.length };
    return isEqual(was, is) ? [] : [{ table, ...counts, rows: { key: ['id'], added, changed, removed } }];
  });
}

test('every writing command of the demo is rehearsed below', async () => {
  const writing = (await readShippedTools()).tools.flatMap(({ unit, commands }) =>
    commands.filter(({ name }) => !READING.test(name)).map(({ name }) => `${unit} ${name}`),
  );
  const rehearsed = WRITES.map(([tool, command]) => `${demoUnit(tool).toLowerCase()}.php ${command}`);
  expect(rehearsed.sort()).toEqual(writing.sort());
});

describe.each([FULL ? 'InnoDB' : 'MyISAM'] as const)('%s @full', (engine) => {
  let shop: DemoStore;
  beforeAll(async () => {
    shop = await startDemoStore({ engine }, 30);
  });
  afterAll(() => shop.app.close());

  test.each(WRITES)(
    '%s %s is rehearsed truly, recorded, undone and redone',
    async (tool, command, params, files = []) => {
      const run = (rehearse: boolean) => shop.run(demoUnit(tool), command, params, { files, rehearse, inspect: true });
      // Within one second of the last test, a new stamp would be no change.
      await shop.rows("UPDATE {DBNICK}_store SET update_time = '2020-01-01'");
      const before = await snapshot(shop);
      const rehearsed = await run(true);
      expect(answerOf(rehearsed)).toMatchObject({ result: true });
      expect(await snapshot(shop)).toEqual(before);

      const real = await run(false);
      const after = await snapshot(shop);
      const byName = (tables: TableChanges[] = []) =>
        steady(Object.fromEntries(tables.map((each) => [each.table, each])));
      expect(steady(answerOf(real))).toEqual(steady(answerOf(rehearsed)));
      expect(differences(before, after)).not.toEqual([]);
      expect(byName(real.written?.tables)).toMatchObject(byName(differences(before, after)));
      expect(byName(rehearsed.rehearsal?.tables)).toEqual(byName(real.written?.tables));
      expect(real.changedTables).toHaveLength(differences(before, after).length);
      const written = Object.entries(after.files).filter(
        ([name, sum]) => sum !== 'folder' && before.files[name] !== sum,
      );
      expect(rehearsed.rehearsal?.files).toMatchObject({ written: written.length, removed: 0 });

      const undo = ({ written }) => shop.owner.call('undo.run', { of: [written.call] });
      const undone = await undo(real);
      const back = await snapshot(shop);
      expect([differences(before, back), back.files]).toEqual([[], before.files]);
      await undo(undone);
      const again = await snapshot(shop);
      expect([differences(after, again), again.files]).toEqual([[], after.files]);
    },
  );
});
