import { produce } from 'immer';
import { expect, test } from 'vitest';
import { addSampleRows, changesBy } from '../../../electron/testing/sampleRegistry.ts';
import type { People } from '../../../shared/access/people.ts';
import { applyChanges } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { accessShifts, brokenCalls } from './impact.ts';

const before = produce<Registry>({ nodes: [], commands: [], fields: [], grants: [] }, addSampleRows);
const user = (id: number, login: string, groupId: number | null, blocked = false) => ({
  id,
  login,
  name: '',
  groupId,
  addedGroupId: null,
  blocked,
  hasPassword: false,
});
const people: People = {
  users: [
    user(1, 'admin', 1),
    user(2, 'buyer', 1),
    user(3, 'clerk', 1),
    user(4, 'former', 1, true),
    user(5, 'new', null),
  ],
  groups: [],
  operations: [],
};

test('only those whose access really changes are named', () => {
  const rows = changesBy(before, ({ grants }) => {
    grants.splice(0, 1, ...[3, 5].map((userId) => ({ id: -10 - userId, commandId: -2, userId, groupId: null })));
  });

  expect(accessShifts(before, applyChanges(before, rows), rows, people)).toMatchObject([
    { kind: 'lose', users: [{ login: 'buyer' }], commandIds: [-2] },
    { kind: 'gain', users: [{ login: 'new' }], commandIds: [-2] },
  ]);
});

test.each<[string, (registry: Registry) => void, object[]]>([
  ['a new module name', ({ nodes }) => Object.assign(nodes[1], { unit: 'other.php' }), [{ code: 'noTool' }]],
  ['a new command name', ({ commands }) => Object.assign(commands[1], { name: 'CmdPut' }), [{ code: 'noCommand' }]],
  ['another letter case', ({ commands }) => Object.assign(commands[1], { name: 'CMDADD' }), []],
  ['a revoked grant', ({ grants }) => grants.pop(), [{ code: 'notGranted' }]],
  ['a narrower type', ({ fields }) => Object.assign(fields[0], { type: 'int' }), [{ code: 'field', field: 'name' }]],
  ['a deleted field', ({ fields }) => fields.shift(), [{ code: 'field', field: 'name' }]],
  [
    'required files',
    ({ fields }) => Object.assign(fields[2], { commandId: -2, type: 'files', required: true }),
    [{ code: 'files' }],
  ],
  ['a new description', ({ fields }) => Object.assign(fields[1], { descr: 'Other' }), []],
])('a call after %s', (_title, recipe, objections) => {
  // The journal has masked one value, which must neither count as a refusal nor hide one.
  const call = {
    unit: 'SHOP_AGENT_BINS',
    command: 'cmdadd',
    login: 'buyer',
    params: '{"name":"A","size":"•••"}',
    hasFiles: false,
  };

  const broken = brokenCalls(before, applyChanges(before, changesBy(before, recipe)), [call, call], people);

  expect(broken).toMatchObject(objections.map((objection) => ({ objection, calls: [call, call] })));
});
