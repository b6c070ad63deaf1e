import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { Access, userHolder } from '../../../shared/access/access.ts';
import { startTestStore } from '../../testing/testStore.ts';
import { readActor } from './actor.ts';

const person = (login: string, groupId: number | null = null) => ({ login, name: '', groupId, addedGroupId: null });

describe.each([
  ['402', 'InnoDB'],
  ['520', 'MyISAM'],
] as const)('%s tables on %s', (version, engine) => {
  test('an employee is added after rows that SQL has loaded past the counter', async () => {
    await using shop = await startTestStore({ version, engine });
    await shop.rows("INSERT INTO {DBNICK}_user (id, login) VALUES (2, 'loaded'), (3, 'too')");
    expect(await shop.owner.call('people.addUser', person('dana'))).toBeGreaterThan(3);
  });

  test('an employee is added, gets rights through a group, and loses them when blocked', async () => {
    await using shop = await startTestStore({ version, engine });
    const { call } = shop.owner;
    await shop.rows("UPDATE {DBNICK}_generator SET gen_value = 40 WHERE table_name = 'user'");
    const groupId = await call('people.addGroup', { name: 'Продажі', skey: 'sales' });
    const id = await call('people.addUser', person('dana', groupId));
    const change = { holder: { kind: 'group' as const, id: groupId }, operations: ['AGENT_TOOL_RUN', 'PUT_BRAND'] };
    await call('people.setOperations', { ...change, granted: true });
    await call('people.setOperations', { ...change, granted: true });
    await call('people.updateUser', { id, changes: { name: "Sample O'Dana" } });
    await call('people.updateGroup', { id: groupId, changes: { name: 'Sales' } });

    const people = await call('people.get', {});
    expect(people.users).toContainEqual({
      ...person('dana', groupId),
      id: 41,
      name: "Sample O'Dana",
      blocked: false,
      hasPassword: false,
    });
    expect(people.groups).toContainEqual({ id: groupId, name: 'Sales', skey: 'sales' });
    expect(new Access(people, []).operationReasons(userHolder(id), 'PUT_BRAND')).toEqual([{ kind: 'group', groupId }]);
    expect(await shop.rows('SELECT id FROM {DBNICK}_oper_right')).toHaveLength(2);
    expect((await readActor(shop.store, id)).operations).toEqual(['AGENT_TOOL_RUN']);

    await call('people.setOperations', { ...change, granted: false });
    expect((await readActor(shop.store, id)).operations).toEqual([]);
    await call('people.setBlocked', { userIds: [id], blocked: true });
    await expect(readActor(shop.store, id)).rejects.toThrow('is blocked');
    await expect(call('people.addUser', person('DANA'))).rejects.toThrow('is taken');
    expect((await call('people.log', {})).map(({ action }) => action).join(' ')).toBe(
      'blocked revoked renamed renamed granted userAdded groupAdded',
    );
    expect(await shop.rows('SELECT * FROM {DBNICK}_oper_block')).toEqual([]);

    if (version === '402') return;
    await expect(call('people.newPassword', { userId: id })).rejects.toThrow('issue them a key');
    await expect(call('people.updateUser', { id, changes: { addedGroupId: 1 } })).rejects.toThrow('one group');
    await shop.rows(`UPDATE {DBNICK}_user SET pass_key = 'key' WHERE id = ${id}`);
    await expect(call('people.updateUser', { id, changes: { login: 'dee' } })).rejects.toThrow('tied to that login');
  });
});

test('managing people is no way up', async () => {
  await using shop = await startTestStore();
  const managerId = await shop.addUser('manager', ['PUT_USERS', 'AGENT_TOOL_RUN']);
  const developer = await shop.addUser('developer', ['SCRIPTS_PHP_SAVE']);
  const clerk = await shop.addUser('clerk', ['AGENT_TOOL_RUN']);
  const { CmdPay } = await shop.addTool('acme_agent_pay', { commands: { CmdPay: {} } });
  const cashiers = await shop.insert('user_group', { name: 'Cashiers' });
  await shop.insert('agent_tool_right', { command_id: CmdPay as number, group_id: cashiers });
  const { call } = shop.as(managerId);
  const grant = (operation: string) =>
    call('people.setOperations', { holder: userHolder(managerId), operations: [operation], granted: true });

  await expect(grant('PUT_AGENT_OPTION')).rejects.toThrow('You do not hold PUT_AGENT_OPTION');
  await expect(grant('put_agent_option')).rejects.toThrow('You do not hold');
  await expect(call('people.newPassword', { userId: 1 })).rejects.toThrow('is the owner');
  await expect(call('people.newPassword', { userId: developer })).rejects.toThrow('holds SCRIPTS_PHP_SAVE');
  await expect(call('people.updateUser', { id: 1, changes: { login: 'old' } })).rejects.toThrow('is the owner');
  await expect(call('people.addUser', person('puppet', cashiers))).rejects.toThrow('the command CmdPay');
  await expect(call('people.updateUser', { id: managerId, changes: { addedGroupId: cashiers } })).rejects.toThrow(
    'the command CmdPay',
  );
  await expect(call('people.setBlocked', { userIds: [clerk, 1], blocked: true })).rejects.toThrow('owner');
  await expect(call('people.setBlocked', { userIds: [managerId], blocked: true })).rejects.toThrow('yourself');
  await expect(shop.as(clerk).call('people.get', {})).rejects.toThrow('ACCESS_DENIED');
  await expect(shop.as(clerk).call('people.addUser', person('x'))).rejects.toThrow('PUT_USERS');
  expect(await call('people.log', {})).toEqual([]);

  await call('people.setBlocked', { userIds: [developer], blocked: true });
  await expect(call('people.setBlocked', { userIds: [developer], blocked: false })).rejects.toThrow('unblock');

  const password = await call('people.newPassword', { userId: clerk });
  const hash = createHash('md5').update(password).digest('hex');
  expect(await shop.rows(`SELECT pass_code FROM {DBNICK}_user WHERE id = ${clerk}`)).toEqual([{ pass_code: hash }]);
  const seen = [await call('people.get', {}), await call('people.log', {})];
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`${hash}|${password}`));
  expect(seen[1]).toMatchObject([
    { author: 'manager', action: 'passwordSet', subject: 'clerk' },
    { action: 'blocked' },
  ]);
});

test("another program's lock is respected, and two edits at once both stay", async () => {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  const id = await shop.addUser('dana');
  await Promise.all([
    shop.owner.call('people.updateUser', { id, changes: { name: 'Sample Dee' } }),
    shop.owner.call('people.updateUser', { id, changes: { groupId: 1 } }),
  ]);
  await shop.rows(`INSERT INTO {DBNICK}_oper_block VALUES ('ms_user', 1, ${id}, '2026-03-01 09:00:00', 1)`);

  await expect(shop.owner.call('people.setBlocked', { userIds: [id], blocked: true })).rejects.toThrow(
    'dana has held it since 2026-03-01 09:00:00',
  );
  expect(await shop.rows(`SELECT name, group_id, is_blocked FROM {DBNICK}_user WHERE id = ${id}`)).toEqual([
    { name: 'Sample Dee', group_id: 1, is_blocked: 0 },
  ]);
});
