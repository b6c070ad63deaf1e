import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startDemoStore } from '../../../electron/testing/demoStore.ts';
import type { TestStore } from '../../testing/testStore.ts';

let shop: TestStore;

beforeAll(async () => {
  shop = await startDemoStore();
});
afterAll(() => shop.app.close());

async function needsOf(unit: string) {
  const [{ needs }] = await shop.owner.call('people.needs', { units: [unit] });
  return needs.filter(({ command }) => command.startsWith('cmd'));
}

test('operation rights are followed through helpers and libraries', async () => {
  await shop.writeUnit(
    'acme_inc_util.php',
    '<?php namespace ACME_INC_UTIL; function May($u, $word) { return MELBIS()->SysOperRight($u, $word); }',
  );
  await shop.addTool('acme_brand', {
    commands: {},
    includes: ['acme_inc_util.php'],
    php: `use ACME_INC_UTIL as UTIL;
      function Guard($u) { return UTIL\\May($u, 'PUT_BRAND') && Guard($u); }
      function CmdAdd($u, $p) { Guard($u); MELBIS()->SysOperRight($u, 'PUT_FILES'); MELBIS()->SysKeyValues('KIND_KEY'); }
      function CmdList($u, $p) {}`,
  });
  expect(await needsOf('acme_brand.php')).toMatchObject([
    { command: 'cmdadd', operations: ['PUT_BRAND', 'PUT_FILES'] },
  ]);
});

test('rights on catalog sections are followed through libraries, and other elements need none', async () => {
  const needs = await needsOf('toolroom_agent_product.php');
  expect(Object.fromEntries(needs.map(({ command, operations }) => [command, operations.join()]))).toEqual({
    cmdquery: 'catalog:browse',
    cmdtopiclist: 'catalog:browse',
    cmdupdate: 'catalog:descr',
    cmdremove: 'catalog:place',
    cmdpriceimport: 'catalog:price',
    cmdreprice: 'catalog:price',
    cmdphotoadd: 'catalog:descr',
    cmdphotoremove: 'catalog:descr',
  });
  await shop.addTool('acme_logo', {
    commands: {},
    includes: ['melbis_inc_agent_file.php'],
    php: `function CmdLogo($u) { \\MELBIS_INC_AGENT_FILE\\RightElem($u, 'brand', 1); }
      function CmdMove($u) { MELBIS()->SysTopicRight($u, 1, 'ctrl'); }`,
  });
  expect(await needsOf('acme_logo.php')).toMatchObject([{ command: 'cmdmove', operations: ['catalog:place'] }]);
});

test('a command works once its section’s right is given, which takes the right to the whole catalog', async () => {
  const userId = await shop.addUser('writer', ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN']);
  const [{ id: command_id }] =
    await shop.rows(`SELECT c.id FROM ms_agent_tool_command c JOIN ms_agent_tool t ON t.id = c.tool_id
    WHERE t.unit = 'toolroom_agent_product.php' AND c.name = 'CmdUpdate'`);
  await shop.insert('agent_tool_right', { command_id, user_id: userId });
  const holder = { kind: 'user', id: userId } as const;
  const sectionIds = (await shop.owner.call('people.catalog', { holder })).map(({ id }) => id);
  const change = { holder, right: 'catalog:descr', sectionIds } as const;
  const state = async () => [
    (await shop.owner.call('people.readiness', { login: 'writer' })).lacking.map(({ command }) => command),
    (await shop.run('toolroom_agent_product', 'CmdUpdate', { id: 1, name: 'Lamp' }, { userId })).verdict,
  ];
  expect(await state()).toEqual([['catalog:descr'], 'module_refused']);

  const chief = shop.as(await shop.addUser('head', ['PUT_USERS']));
  await expect(chief.call('people.setCatalogRight', { ...change, granted: true })).rejects.toThrow('PUT_TOPIC_RIGHT');
  await shop.owner.call('people.setCatalogRight', { ...change, granted: true });
  expect(await state()).toEqual([[], 'done']);
  expect((await shop.owner.call('people.catalog', { holder }))[0]).toMatchObject({
    own: ['catalog:browse', 'catalog:descr'],
    inherited: [],
  });

  await shop.owner.call('people.setCatalogRight', { ...change, granted: false });
  expect(await state()).toEqual([['catalog:descr'], 'module_refused']);
  await shop.owner.call('people.updateUser', { id: userId, changes: { groupId: shop.groups.editors } });
  expect((await shop.owner.call('people.catalog', { holder }))[0].inherited).toContain('catalog:descr');
});

test('where browsing has a flag of its own, it is given and taken alone', async () => {
  await shop.rows('ALTER TABLE ms_topic_right ADD for_browse TINYINT NOT NULL DEFAULT 0');
  const holder = { kind: 'group', id: shop.groups.editors } as const;
  const first = async () => (await shop.owner.call('people.catalog', { holder }))[0];
  const change = { holder, right: 'catalog:browse', sectionIds: [(await first()).id] } as const;
  await shop.owner.call('people.setCatalogRight', { ...change, granted: true });
  expect((await first()).own).toEqual(['catalog:browse', 'catalog:descr']);
  await shop.owner.call('people.setCatalogRight', { ...change, granted: false });
  expect((await first()).own).toEqual(['catalog:descr']);
  await shop.rows('ALTER TABLE ms_topic_right DROP for_browse');
});

test('missing code and notes that cannot be read are counted', async () => {
  const userId = await shop.addUser('early', ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN']);
  const ids = await shop.addTool('acme_half', {
    commands: { CmdDone: {}, CmdLater: {} },
    php: 'function CmdDone() {}',
  });
  for (const command_id of Object.values(ids)) await shop.insert('agent_tool_right', { command_id, user_id: userId });
  const readiness = () => shop.owner.call('people.readiness', { login: 'early' });
  expect(await readiness()).toMatchObject({
    callable: [ids.CmdDone],
    withoutCode: 1,
    missesNotes: true,
    readsSql: false,
  });
  await rm(join(shop.store.unitsFolder, 'acme_half.php'));
  expect(await readiness()).toMatchObject({ callable: [], withoutCode: 2 });
});

test('a note stays hidden from a group whose key changes', async () => {
  await shop.insert('agent_memory', { name: 'Margins', body: '', for_skip: 'trainees' });
  const rekey = (skey: string) =>
    shop.owner.call('people.updateGroup', { id: shop.groups.trainees, changes: { skey } });
  await expect(rekey('')).rejects.toThrow('[Margins]');
  await rekey('juniors');
  expect((await shop.as(shop.users.trainee).call('memory.list', { find: 'Margins' })).notes.rows.flat()).not.toContain(
    'Margins',
  );
});

test('a right that only lifts a limit is not asked for', async () => {
  expect((await needsOf('toolroom_agent_order.php')).flatMap(({ operations }) => operations)).toEqual([
    'catalog:browse',
    'catalog:browse',
  ]);
  const { held, callable } = await shop.owner.call('people.readiness', { login: 'manager' });
  expect(callable).toHaveLength(held);
});

test.each([
  ["MELBIS()->SqlUpdate(__LINE__, '{DBNICK}_user_group', $p, 'id')", true, false],
  ['MELBIS()->SqlQuery(__LINE__, "INSERT INTO {DBNICK}_agent_tool_right SET user_id = $u")', true, false],
  ["MELBIS()->SqlQuery(__LINE__, 'delete r from {DBNICK}_oper_right r')", true, true],
  ['MELBIS()->SqlQuery(__LINE__, <<<SQL\n UPDATE {DBNICK}_user SET group_id = $u\n SQL)', true, false],
  ["TABLE\\Update($u, 'user', [1], $p)", true, false],
  ["TABLE\\Remove($u, 'brand', [1], $p)", false, true],
  ["TABLE\\Update($u, 'user_task', [1], $p)", false, false],
  ["TABLE\\Read(['user']); MELBIS()->SqlSelect(__LINE__, 'SELECT * FROM {DBNICK}_user')", false, false],
])('%s: changes rights %s, deletes %s', async (code, changesRights, deletes) => {
  await shop.writeUnit(
    'acme_work.php',
    `<?php namespace ACME_WORK; use MELBIS_INC_AGENT_TABLE as TABLE; function CmdWork($u, $p) { ${code}; }`,
  );
  await shop.writeUnit('acme_work.json', '{"includes": ["melbis_inc_agent_table.php=1"]}');
  const [need = { changesRights: false, deletes: false }] = await needsOf('acme_work.php');
  expect(need).toMatchObject({ changesRights, deletes });
});

test('of the demo’s commands, only the writers of the Users tool change rights', async () => {
  const { nodes } = await shop.owner.call('registry.get', {});
  const needs = (
    await Promise.all(nodes.filter(({ unit }) => /^melbis/.test(unit)).map(({ unit }) => needsOf(unit)))
  ).flat();
  expect(needs.filter(({ changesRights }) => changesRights).map(({ unit, command }) => `${unit} ${command}`)).toEqual(
    ['cmdadd', 'cmdupdate', 'cmdremove'].map((command) => `melbis_agent_user.php ${command}`),
  );
});

test('an employee reads their own readiness, and nobody else’s', async () => {
  const clerk = shop.as(await shop.addUser('clerk'));
  expect(await clerk.call('people.readiness', { login: 'clerk' })).toMatchObject({ held: 0, callable: [] });
  await expect(clerk.call('people.readiness', { login: 'manager' })).rejects.toMatchObject({ code: 'denied' });
});

test('a manager cannot join a group for its rights to a section', async () => {
  const groupId = await shop.insert('user_group', { name: 'Archivists' });
  const repo_id = await shop.insert('agent_repo', { name: 'Handbook' });
  await shop.insert('agent_repo_right', { repo_id, group_id: groupId, store_read: 1 });
  const id = await shop.addUser('chief', ['PUT_USERS']);
  await expect(shop.as(id).call('people.updateUser', { id, changes: { groupId } })).rejects.toThrow('[Handbook]');
});

test('a module saved in Windows-1251 has its needs too', async () => {
  const code = `<?php namespace ACME_OLD; // \xCF\xF0\xE8
    function CmdPurge($u) { MELBIS()->SysOperRight($u, 'PUT_BRAND'); MELBIS()->SqlDelete(__LINE__, '{DBNICK}_user', []); }`;
  await writeFile(join(shop.store.unitsFolder, 'acme_old.php'), code, 'latin1');
  expect(await needsOf('acme_old.php')).toMatchObject([
    { operations: ['PUT_BRAND'], deletes: true, changesRights: true },
  ]);
});
