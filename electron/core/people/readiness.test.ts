import { writeFile } from 'node:fs/promises';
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
  const needs = await shop.owner.call('people.needs', { units: [unit] });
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

test('a right that only lifts a limit is not asked for', async () => {
  expect((await needsOf('melbis_agent_order.php')).flatMap(({ operations }) => operations)).toEqual([]);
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
