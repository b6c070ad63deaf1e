import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FIELD_TYPES } from '../../../../shared/registry/fields.ts';
import { withMembers } from '../../../../shared/util/exactJson.ts';
import { EMPTY_TEXT, typedEntry, typeOf } from './entries.ts';
import { EMPTY_FORM, jsonView, readForm, withJson } from './form.ts';
import { jsonRows } from './jsonRows.ts';

const field = (type: string, name = 'x') => ({ name, type, descr: '', required: false, default: '' });

function typed(type: string, text: string) {
  const entry = typedEntry(typeOf({ type }), text);
  return readForm('CmdTry', [field(type)], { ...EMPTY_FORM, entries: entry ? { x: entry } : {} });
}

describe('what is typed into a control', () => {
  test.each([
    ['str', '', '{}'],
    ['str', ' 007 ', '{"x":" 007 "}'],
    ['int', '0', '{"x":0}'],
    ['int', '9007199254740993', '{"x":"9007199254740993"}'],
    ['float', '10.50', '{"x":10.50}'],
    ['bool', 'false', '{"x":false}'],
    ['datetime', '2026-03-01 00:30:00', '{"x":"2026-03-01 00:30:00"}'],
    ['int/json', '', '{}'],
    ['int/json', '1, 2\n3,', '{"x":[1,2,3]}'],
    ['str/json', 'a, b\n[c]', '{"x":["a, b","[c]"]}'],
    ['json', '{ "price": 10.50 }', '{"x":{"price":10.50}}'],
    ['jsonl', '{"a":1.10}\r\n\r\n{"a":2}\r\n', '{"x":[{"a":1.10},{"a":2}]}'],
  ])('%s: %j is sent as %s', (type, text, params) => {
    expect(typed(type, text)).toEqual({ params, problems: [] });
  });

  test.each([
    ['int/json', '[]', 'the list is empty'],
    ['float/json', '12,50', '[12,50] is not one'],
    ['date', '2026-02-31', 'a real day'],
    ['json', '{"id": 9007199254740993}', 'send it as text'],
    ['json', '{\n"a": }', 'line 2, column 6'],
    ['jsonl', '{"a":1}\n\n{"a":}', 'line 3, column 6'],
  ])('%s: %j is held back', (type, text, cause) => {
    expect(typed(type, text).problems).toMatchObject([{ field: 'x', message: expect.stringContaining(cause) }]);
  });

  test('empty text is sent, and a field named like a built-in is not', () => {
    const fields = [field('str'), field('str', 'constructor')];
    expect(readForm('CmdTry', fields, { ...EMPTY_FORM, entries: { x: EMPTY_TEXT } }).params).toBe('{"x":""}');
  });
});

describe('the JSON view', () => {
  test('any value of any field survives the way into the controls and back', () => {
    const property = fc.property(fc.constantFrom(...FIELD_TYPES), fc.jsonValue(), (type, value) => {
      const form = { ...withJson([field(type)], EMPTY_FORM, JSON.stringify({ x: value })), json: undefined };
      const sent = JSON.parse(JSON.stringify(value === null ? {} : { x: value }));
      expect(JSON.parse(jsonView([field(type)], form))).toEqual(sent);
    });
    fc.assert(property, { seed: 6, numRuns: 500 });
  });

  test('half-typed JSON is kept and reported, and the controls keep their values', () => {
    const fields = [field('int')];
    const form = withJson(fields, withJson(fields, EMPTY_FORM, '{"x": 5}'), '{"x": 5,');
    expect(jsonView(fields, form)).toBe('{"x": 5,');
    expect(form.entries.x.text).toBe('5');
    expect(readForm('CmdTry', fields, form).problems).toMatchObject([{ field: '', isSyntax: true }]);
  });
});

test('rows of a file join the other fields with their own digits', () => {
  const { json, rows } = jsonRows('[\n {"price": 10.50},\n {"price": 2}\n]\n');
  expect(rows).toBe(2);
  expect(withMembers('{ "a": 1 }\n', [['rows', json]]).replace(/\s/g, '')).toBe(
    '{"a":1,"rows":[{"price":10.50},{"price":2}]}',
  );
  expect(withMembers('{ }', [['rows', '[]']])).toBe('{ "rows":[]}');
});

test('rows of a file do not make half-typed JSON whole by cutting a digit off', () => {
  expect(withMembers('{"price": 125', [['rows', '[]']])).toBe('{"price": 125');
});
