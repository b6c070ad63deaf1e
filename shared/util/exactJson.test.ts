import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExact, parsePlain, writeExact } from './exactJson.ts';

test('every number comes back as it was written', () => {
  const digits = fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.\d{1,20})?(e[+-]?\d{1,3})?$/);
  const roundTrips = fc.property(digits, fc.string(), (number, text) => {
    const json = `{"n":${number},"list":[${JSON.stringify(text)},${number}]}`;
    expect(writeExact(parseExact(json))).toBe(json);
  });
  fc.assert(roundTrips, { seed: 1 });
});

test('plain values keep as text only the numbers that would be rounded', () => {
  expect(parsePlain('[1, 10.50, 0.30000000000000004, 9007199254740991, -9007199254740993]')).toEqual([
    1,
    10.5,
    0.30000000000000004,
    9007199254740991,
    '-9007199254740993',
  ]);
  expect(parsePlain('9007199254740993')).toBe('9007199254740993');
});

test('a mistake and a repeated key are named by their place', () => {
  expect(() => parseExact('{\n"a": }')).toThrow('line 2, column 6');
  expect(() => parseExact('{"a":1,"a":2}')).toThrow("Duplicate key 'a'");
});
