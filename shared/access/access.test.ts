import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Access, userHolder } from './access.ts';
import { flagOf, flagsOf } from './accessFlags.ts';

const COMMANDS = [1, 2, 3];
const group = fc.option(fc.integer({ min: 1, max: 3 }), { freq: 3 });
const user = fc.record({ groupId: group, addedGroupId: group, blocked: fc.boolean() });
const holders = fc.record({ userIds: fc.subarray([2, 3], { maxLength: 1 }), groupIds: fc.subarray([1, 2, 3]) });
const grant = fc.record({ id: fc.nat(), commandId: fc.constantFrom(...COMMANDS), userId: group, groupId: group });
const OPERATIONS = ['AGENT_TOOL_LIST', 'AGENT_TOOL_RUN', 'PUT_BRAND', 'PUT_AGENT_OPTION'];

test('a command is held exactly where there is a reason, and the flags are those of the commands held', () => {
  const needs = new Map([[2, ['PUT_BRAND']]]);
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
      const needed = held.filter((id) => access.isGranted(userHolder(one.id), id)).flatMap((id) => needs.get(id) ?? []);
      expect(flags.get(one.id)).toEqual(held.length > 0 ? flagOf(access, one, needed) : undefined);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
