import { expect, test } from 'vitest';
import { finderOf } from '../../ui/choices.ts';
import { holdersOf, pickerOptions } from './holders.ts';

const names = ['Sample buyer', 'Sample sales lead', 'Sample sales'];
const holders = holdersOf({
  groups: [{ id: 1, name: 'Sample sales team', skey: '' }],
  users: names.map((name, at) => ({
    id: at + 2,
    name,
    login: `s${at}`,
    groupId: 1,
    addedGroupId: null,
    blocked: false,
    hasPassword: false,
  })),
  operations: [],
});

test('a picker puts the exact name first, and offers nobody else in its stead', () => {
  const listed = (search: string, taken = '') =>
    pickerOptions(holders, search, ({ name }) => name !== taken).map(({ name }) => name);

  expect(listed('sample SALES ')[0]).toBe('Sample sales');
  expect(listed('Sample sales team', 'Sample sales team')).toEqual(['Sample sales team']);
  expect(listed('team', 'Sample sales team')).toEqual(names);
});

test('a quick pick puts the whole name before one that is a word of it', () => {
  const find = finderOf(['Sales', 'Sales team'].map((label) => ({ key: label, label, place: 'team', run() {} })));
  expect(find('sales team', 5)[0]?.label).toBe('Sales team');
});
