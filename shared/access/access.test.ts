import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Access, userHolder } from './access.ts';
import { type Flag, flagOf, flagsOf, gapsOfNotes } from './accessFlags.ts';

const COMMANDS = [1, 2, 3];
const group = fc.option(fc.integer({ min: 1, max: 3 }), { freq: 3 });
const user = fc.record({ groupId: group, addedGroupId: group, blocked: fc.boolean() });
const holders = fc.record({ userIds: fc.subarray([2, 3], { maxLength: 1 }), groupIds: fc.subarray([1, 2, 3]) });
const grant = fc.record({ id: fc.nat(), commandId: fc.constantFrom(...COMMANDS), userId: group, groupId: group });
const OPERATIONS = ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN', 'PUT_BRAND', 'PUT_AGENT_OPTION'];

const lackingOf = (flags: (Flag | undefined)[]) =>
  new Set(flags.flatMap((flag) => flag?.gaps.flatMap(({ operations }) => operations) ?? []));

test('a command is held exactly where there is a reason, and the flags are those of the commands held', () => {
  const need = { unit: '', command: '', operations: ['PUT_BRAND'], deletes: false, changesRights: false };
  const needs = new Map([[2, need]]);
  const stores = [
    fc.tuple(user, user, user),
    fc.array(holders, { maxLength: 4 }),
    fc.array(grant, { maxLength: 3 }),
  ] as const;
  const property = fc.property(...stores, (staff, rows, grants) => {
    const users = staff.map((values, at) => ({ ...values, id: at + 1, login: '', name: '', hasPassword: false }));
    const operations = rows.map((values, at) => ({ ...values, command: OPERATIONS[at] as string, name: '' }));
    const access = new Access({ users, groups: [], operations }, grants);
    const flags = flagsOf(access, needs);
    for (const one of users) {
      const held = COMMANDS.filter((id) => access.hasCommand(userHolder(one.id), id));
      expect(held).toEqual(COMMANDS.filter((id) => access.reasons(userHolder(one.id), id).length > 0));
      const granted = held.filter((id) => access.granteeOf(userHolder(one.id), id));
      // Those who hold a command only as editors are asked for no right of its code.
      const perCommand = held.map((id) => flagOf(access, granted.includes(id) ? needs : new Map(), one, id));
      if (one.id === 1) continue;
      expect(lackingOf([flags.get(one.id)])).toEqual(lackingOf(perCommand));
      expect(flags.has(one.id)).toBe(perCommand.some(Boolean));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test('a note lacks rights only for those whom it would reach', () => {
  const person = { name: '', addedGroupId: null, blocked: false, hasPassword: false };
  const users = [
    { ...person, id: 2, login: 'agent', groupId: 1 },
    { ...person, id: 3, login: 'packer', groupId: 2 },
  ];
  const groups = [1, 2, 3].map((id) => ({ id, name: '', skey: `key${id}` }));
  const operations = ['AGENT_TOOL_RUN', 'AGENT_MEMORY_LIST'].map((command) => ({
    command,
    name: '',
    userIds: [2],
    groupIds: [],
  }));
  const gaps = (ownerId: number, hiddenFrom = '') =>
    gapsOfNotes(new Access({ users, groups, operations }, []), [{ ownerId, hiddenFrom }]).map(
      ({ holder, operations }) => `${holder.kind} ${holder.id} ${operations}`,
    );

  expect(gaps(0)).toEqual(['group 1 AGENT_MEMORY_LOAD']);
  expect(gaps(0, 'KEY1')).toEqual([]);
  expect(gaps(2)).toEqual(['user 2 AGENT_MEMORY_LOAD']);
  expect(gaps(-3)).toEqual(['group 3 AGENT_MEMORY_LIST,AGENT_MEMORY_LOAD']);
});
