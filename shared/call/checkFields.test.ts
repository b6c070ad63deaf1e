import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defaultProblem, FIELD_TYPES } from '../registry/fields.ts';
import { checkFields } from './checkFields.ts';

const field = (name: string, type: string, more = {}) => ({
  name,
  type,
  descr: `the ${name}`,
  required: false,
  default: '',
  ...more,
});
const check = (type: string, value: unknown) => checkFields('CmdX', [field('f', type)], { f: value });
const seeded = { seed: 20270101, numRuns: 500 };

describe('types', () => {
  test.each([
    ['str', '', '""'],
    ['str', 12.5, '"12.5"'],
    ['str', true, '"true"'],
    ['str', ' a ', '" a "'],
    ['int', '12', '12'],
    ['int', -3, '-3'],
    ['int', '007', '7'],
    ['int', '9007199254740993', '9007199254740993'],
    ['float', 2, '2.0'],
    ['float', '10.50', '10.5'],
    ['float', 1e-7, '1e-7'],
    ['bool', 'Yes', 'true'],
    ['bool', 'off', 'false'],
    ['bool', 0, 'false'],
    ['bool', false, 'false'],
    ['date', '2024-02-29', '"2024-02-29"'],
    ['time', '9:05', '"09:05:00"'],
    ['datetime', '2026-03-01', '"2026-03-01 00:00:00"'],
    ['datetime', '2026-03-01T00:30', '"2026-03-01 00:30:00"'],
    ['int/json', 4, '[4]'],
    ['int/json', ['4', 5], '[4,5]'],
    ['datetime/json', '2026-03-01', '["2026-03-01 00:00:00"]'],
    ['bool/json', ['no'], '[false]'],
    ['json', [], null],
    ['jsonl', [{ a: 1 }], null],
  ])('%s takes %j', (type, value, json) => {
    expect(check(type, value)).toEqual({ fields: [['f', json]], problems: [] });
  });

  test.each([
    ['int', 'abc', 'The [f] takes a whole number, and [abc] is not one'],
    ['int', 1.5, 'whole number'],
    ['int', '', 'whole number'],
    ['int', true, 'whole number'],
    ['int', [1], 'whole number'],
    ['int', '9223372036854775808', 'whole number'],
    ['int', 2 ** 53, 'send it as text'],
    ['str', 2 ** 53, 'send it as text'],
    ['json', { deep: [2 ** 53] }, 'send it as text'],
    ['float', '9007199254740993', 'more digits than a float keeps'],
    ['float', '12,50', 'takes a number'],
    ['float', '0x10', 'takes a number'],
    ['str', {}, 'takes a text'],
    ['bool', 2, 'true or false'],
    ['date', '2026-02-31', 'real day'],
    ['date', '2026-02-29', 'real day'],
    ['date', '0000-00-00', 'real day'],
    ['date', '01.02.2026', 'YYYY-MM-DD'],
    ['time', '24:00', 'HH:MM'],
    ['datetime', '2026-03-01T00:30:00Z', 'HH:MM:SS'],
    ['int/json', [], 'the list is empty'],
    ['int/json', [[1]], 'flat list'],
    ['int/json', [1, null], 'whole number'],
    ['json', 'text', 'list or an object'],
    ['jsonl', { a: 1 }, 'list of rows'],
    ['jsonl', [{ a: 1 }, 2], 'row 2'],
    ['money', 1, 'unknown type [money]'],
  ])('%s refuses %j', (type, value, words) => {
    expect(check(type, value).problems).toEqual([{ field: 'f', message: expect.stringContaining(words) }]);
  });
});

test('null is unnamed, a default fills only an unnamed field, and 0 is named', () => {
  const declared = [field('limit', 'int', { default: '50' }), field('note', 'str')];
  expect(checkFields('CmdX', declared, { limit: null, note: null }).fields).toEqual([['limit', '50']]);
  expect(checkFields('CmdX', declared, { limit: 0 }).fields).toEqual([['limit', '0']]);
});

test('a refusal names every bad field, and the nearest name for a typo', () => {
  const declared = [
    field('name', 'str', { required: true }),
    field('price', 'float'),
    field('constructor', 'int', { required: true }),
  ];
  expect(
    checkFields('CmdAdd', declared, { nmae: 'x', name: null, price: 'free' }).problems.map(({ message }) => message),
  ).toEqual([
    'The command [CmdAdd] has no field [nmae] - did you mean [name]? it takes: name, price, constructor',
    'The command [CmdAdd] needs [name] - the name',
    'The [price] takes a number, and [free] is not one',
    'The command [CmdAdd] needs [constructor] - the constructor',
  ]);
});

test('nesting past the limit is refused without overflowing the stack', () => {
  const deep = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);
  for (const type of ['json', 'str', 'int/json'])
    expect(check(type, deep).problems[0].message).toContain('nested deeper than 64');
});

test("a structure's default keeps every digit", () => {
  const declared = [field('ids', 'json', { default: '[9007199254740993]' })];
  expect(checkFields('Cmd', declared, {}).fields).toEqual([['ids', '[9007199254740993]']]);
});

test('a default is checked against its type', () => {
  expect(defaultProblem({ type: 'float', default: '0.0000' })).toBeUndefined();
  expect(defaultProblem({ type: 'int/json', default: '[1, 2]' })).toBeUndefined();
  expect(defaultProblem({ type: 'int', default: 'ten' })).toContain('whole number');
});

test('any value is either refused or passed on, and what is passed on passes again unchanged', () => {
  const types = fc.constantFrom(...FIELD_TYPES.filter((type) => !['files', 'json', 'jsonl'].includes(type)));
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.integer().map(String),
    fc.date({ noInvalidDate: true }).map((day) => day.toISOString().slice(0, 19)),
  );
  fc.assert(
    fc.property(types, values, (type, value) => {
      fc.pre(value !== null);
      const { fields, problems } = check(type, value);
      expect(fields.length + problems.length).toBe(1);
      if (fields[0]) expect(check(type, JSON.parse(fields[0][1] as string)).fields).toEqual(fields);
    }),
    seeded,
  );
});

test('a day is accepted exactly when the calendar has it', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1000, max: 9999 }),
      fc.integer({ min: 0, max: 13 }),
      fc.integer({ min: 0, max: 32 }),
      (year, month, day) => {
        const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
        const length = [0, 31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0][month];
        const text = [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
        expect(check('date', text).problems.length === 0).toBe(day >= 1 && day <= length);
      },
    ),
    seeded,
  );
});

test('every 64-bit integer sent as text keeps its digits', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 1n - 2n ** 63n, max: 2n ** 63n - 1n }), (whole) => {
      expect(check('int', String(whole)).fields).toEqual([['f', String(whole)]]);
    }),
    seeded,
  );
});
