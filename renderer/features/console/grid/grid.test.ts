import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrange } from './arrange.ts';
import { TableRows } from './tableRows.ts';

function tableOf(...lines: string[]) {
  return new TableRows({ rows: lines.length, jsonl: new TextEncoder().encode(`${lines.join('\n')}\n`) });
}

function rowsOf(...lines: string[]) {
  const table = tableOf(...lines);
  return lines.map((_line, index) => table.at(index));
}

test('cells keep their digits, and rows are read in any order', () => {
  const table = tableOf(
    '{"id":9007199254740993,"price":10.50,"name":"Чай\\n"}',
    '{"id":"2","tags":[1.0,{"a":true}],"note":null}',
  );

  expect(Object.fromEntries(table.at(1))).toEqual({ id: '2', tags: '[1.0,{"a":true}]', note: null });
  expect(Object.fromEntries(table.at(0))).toEqual({ id: '9007199254740993', price: '10.50', name: 'Чай\n' });
  expect([...table.columns]).toEqual(['id', 'tags', 'note', 'price', 'name']);
});

test('columns named by numbers keep their places', () => {
  expect([...tableOf('{"name":"Tea","2026":5,"2025":4,"total":9}').at(0).keys()]).toEqual([
    'name',
    '2026',
    '2025',
    'total',
  ]);
});

test('numbers sort by value to the last digit, whether or not they are quoted', () => {
  const rows = rowsOf('{"n":"9007199254740993"}', '{"n":-2.5}', '{"n":9007199254740992}', '{"n":null}', '{"n":"-10"}');

  expect([...arrange(rows, { filter: '', sort: { column: 'n', descending: false } })]).toEqual([3, 4, 1, 2, 0]);
});

test('a text among numbers goes after them, and leaves their order alone', () => {
  const rows = rowsOf('{"n":"on request"}', '{"n":1.5}', '{"n":-3}', '{"n":1.25}', '{"n":-20}');

  expect([...arrange(rows, { filter: '', sort: { column: 'n', descending: false } })]).toEqual([4, 2, 3, 1, 0]);
});

test('a filter looks at values in any letter case, and never at column names', () => {
  const rows = rowsOf('{"чай":"Item 2"}', '{"чай":"\\u0427ай 9"}', '{"чай":"ЧАЙ 10"}');

  expect([...arrange(rows, { filter: 'чай', sort: { column: 'чай', descending: true } })]).toEqual([2, 1]);
});

test('any number is shown as it was written', () => {
  const number = fc.stringMatching(/^-?(0|[1-9]\d{0,20})(\.\d{1,4})?(e[+-]?\d{1,3})?$/);
  const property = fc.property(number, number, (a, b) => {
    expect([...tableOf(`{"a":${a},"ba":${b}}`).at(0).values()]).toEqual([a, b]);
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});
