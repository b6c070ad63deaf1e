import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { StoreTable } from '../../../shared/store/storeTable.ts';
import { commandsFor, tableModule } from '../../../shared/templates/fromTable.ts';
import { FIRST_COMMAND, skeletonModule } from '../../../shared/templates/skeleton.ts';
import type { NewCommand } from '../../../shared/templates/tableFields.ts';
import { editManifest } from '../../../shared/units/editManifest.ts';
import { startTestStore, type TestStore } from '../../testing/testStore.ts';

let shop: TestStore;
let tables: StoreTable[];
beforeAll(async () => {
  shop = await startTestStore();
  const columns = `name VARCHAR(40) NOT NULL, \`order\` INT NOT NULL DEFAULT 7, price DECIMAL(10,2), is_open TINYINT NOT NULL DEFAULT 1,
    size ENUM('s', 'm') COMMENT 'How big */', due DATE, doubled INT AS (\`order\` * 2), api_token CHAR(9), picture BLOB`;
  await shop.addTables({
    counted: `id INT UNSIGNED NOT NULL DEFAULT 0 PRIMARY KEY, ${columns}`,
    numbered: `id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY, ${columns}`,
    guarded: `id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY, code VARCHAR(20) UNIQUE, shelf INT NOT NULL DEFAULT 1, bin INT,
      note TINYTEXT, size ENUM('S', 'it''s'), tags SET('a', 'b'), exact DECIMAL(20,2), made YEAR, UNIQUE (shelf, bin), UNIQUE (note(3))`,
  });
  const libraries = ['table', 'system'].flatMap((name) =>
    ['php', 'json'].map((end) => `melbis_inc_agent_${name}.${end}`),
  );
  for (const name of libraries) await rm(join(shop.folder, 'units', name));
  await shop.owner.call('units.addTableLibrary', {});
  tables = await shop.owner.call('units.tables', {});
});
afterAll(() => shop.app.close());

const tableNamed = (name: string) => tables.find((table) => table.name === name) as StoreTable;

async function install(
  stem: string,
  commands: Pick<NewCommand, 'name' | 'fields'>[],
  code: string,
  includes: string[],
) {
  const specs = commands.map(({ name, fields }) => [
    name,
    Object.fromEntries(
      fields.map((field) => [field.name, `${field.type}${field.required ? '!' : ''}=${field.default}`]),
    ),
  ]);
  await shop.addTool(stem, { commands: Object.fromEntries(specs) });
  const manifest = { name: `${stem}.json`, text: editManifest(null, stem, { includes }), base: null };
  await shop.owner.call('units.save', { files: [{ name: `${stem}.php`, text: code, base: null }, manifest] });
  expect(await shop.owner.call('units.check', {})).toEqual([]);
  return async (command: string, params = {}) => {
    const outcome = await shop.run(stem, command, params);
    if (outcome.kind === 'crash') throw new Error(outcome.text);
    const lines = outcome.tables.flatMap(({ jsonl }) => Buffer.from(jsonl).toString().split('\n').slice(0, -1));
    return { ...outcome, detail: JSON.parse(outcome.detail), rows: lines.map((line) => JSON.parse(line)) };
  };
}

function installFromTable(name: string) {
  const commands = commandsFor(tableNamed(name));
  const { code, includes } = tableModule(`acme_${name}.php`, commands);
  return install(`acme_${name}`, commands, code, includes);
}

test.each(['counted', 'numbered'])(
  'a tool made from the table %s lists, adds, changes and deletes its rows',
  async (name) => {
    const run = await installFromTable(name);
    expect(await run('CmdAdd')).toMatchObject({ result: false, message: expect.stringContaining('[name]') });
    expect(await run('CmdAdd', { name: 'Shelf', price: 10.5, due: '2026-03-01' })).toMatchObject({ detail: { id: 1 } });
    await run('CmdAdd', { name: 'Box', size: 'm' });
    expect(await run('CmdUpdate', { id: 1, is_open: false, order: 4 })).toMatchObject({ result: true });

    const listed = await run('CmdList', { limit: 1 });
    expect(listed.detail).toEqual({ found: 2 });
    expect(listed.rows).toEqual([
      { id: '1', name: 'Shelf', order: '4', price: '10.50', is_open: '0', size: null, due: '2026-03-01', doubled: '8' },
    ]);
    expect(await run('CmdList', { offset: -1 })).toMatchObject({ result: false });

    expect(await run('CmdUpdate', { id: 1, clear: ['name'] })).toMatchObject({ result: false });
    expect(await run('CmdUpdate', { id: 1, clear: ['due'], due: '2026-04-01' })).toMatchObject({ result: false });
    await run('CmdUpdate', { id: 1, clear: ['price', 'due'] });
    expect((await run('CmdList')).rows[0]).toMatchObject({ name: 'Shelf', price: null, due: null });

    expect(await run('CmdRemove', { id: 1 })).toMatchObject({
      result: false,
      message: expect.stringContaining('Say apply'),
    });
    await run('CmdRemove', { id: 1, apply: true, relation: true });
    expect(await shop.rows(`SELECT name FROM {DBNICK}_${name}`)).toEqual([{ name: 'Box' }]);
  },
);

test('a value that the table would reject is refused by the name of its field, and nothing is written', async () => {
  const run = await installFromTable('guarded');
  await run('CmdAdd', { code: 'a', bin: 1, note: 'first', size: "it's", tags: 'b,a', exact: '1.50', made: 2026 });
  await run('CmdAdd', { code: 'b', bin: 1, shelf: 2, size: 's' });
  await run('CmdAdd', { shelf: 2 });
  const rows = () => shop.rows('SELECT * FROM {DBNICK}_guarded');
  const before = await rows();
  expect(before).toHaveLength(3);
  for (const [command, params, named] of [
    ['CmdAdd', { code: 'A' }, 'same [code]'],
    ['CmdAdd', { bin: 1 }, 'same [shelf] with [bin]'],
    ['CmdAdd', { note: 'fir tree' }, 'same [note]'],
    ['CmdUpdate', { id: 2, code: 'a' }, 'same [code]'],
    ['CmdUpdate', { id: [2, 3], code: 'c' }, 'same [code]'],
    ['CmdUpdate', { id: 2, shelf: 1 }, 'same [shelf] with [bin]'],
    ['CmdAdd', { size: 'xl' }, "[size] takes one of S, it's"],
    ['CmdAdd', { size: '1' }, '[size] takes one of'],
    ['CmdAdd', { tags: 'a,c' }, '[tags] takes any of a, b, and [c]'],
    ['CmdUpdate', { id: 1, exact: 'abc' }, '[exact] takes a number'],
    ['CmdAdd', { made: 1800 }, '[made] takes a year'],
    ['CmdAdd', { note: 'я'.repeat(200) }, '[note] takes 255 bytes'],
  ] as const) {
    const refused = { verdict: 'module_refused', message: expect.stringContaining(named) };
    expect(await run(command, params)).toMatchObject(refused);
    const request = { unit: 'acme_guarded', command, params: JSON.stringify(params), rehearse: true };
    expect(await shop.owner.call('tools.run', request)).toMatchObject(refused);
  }
  expect(await rows()).toEqual(before);
  expect(await run('CmdUpdate', { id: 1, code: 'a', bin: 1 })).toMatchObject({ result: true });
  expect(await run('CmdUpdate', { id: [2, 3], shelf: 7 })).toMatchObject({ result: true });
});

test('a table gets only the commands that cannot harm it, and no secret column', async () => {
  const namesFor = (table: string) => commandsFor(tableNamed(table)).map(({ name }) => name);
  expect([namesFor('generator'), namesFor('oper')]).toEqual([['CmdList'], ['CmdList', 'CmdUpdate']]);
  expect(JSON.stringify(commandsFor(tableNamed('user')))).not.toContain('pass_code');
  expect(JSON.stringify(commandsFor(tableNamed('oper')).at(-1))).not.toContain('absindex');
  expect(tables.filter(({ name }) => name.startsWith('toolroom'))).toEqual([]);
  expect(await (await installFromTable('generator'))('CmdList')).toMatchObject({ result: true });
});

test('a skeleton runs: it greets where there are no commands, and refuses for one that is not written', async () => {
  const greet = await install('acme_new', [{ ...FIRST_COMMAND, fields: [] }], skeletonModule('acme_new.php', []), []);
  expect(await greet('CmdHello')).toMatchObject({ result: true, detail: { user_id: 1 } });
  const commands = [{ name: 'CmdCount', descr: 'Ends a comment */ and PHP ?>\nSecond line', fields: [] }];
  const count = await install('acme_bare', commands, skeletonModule('acme_bare.php', commands), []);
  expect(await count('CmdCount')).toMatchObject({ result: false, message: 'CmdCount is not written yet' });
});

test('a text in a column of numbers brings no advice about emoji', async () => {
  const php = `function CmdGo($u, $p) { MELBIS()->SqlQuery(__LINE__, "INSERT INTO {DBNICK}_guarded SET exact = 'abc'"); }`;
  await shop.addTool('acme_raw', { commands: { CmdGo: {} }, php });
  const outcome = await shop.run('acme_raw', 'CmdGo', {});
  expect(outcome).toMatchObject({ text: expect.stringMatching(/Incorrect decimal value(?!.*emoji)/) });
});
