import { expect, test } from 'vitest';
import { callOfText, textOfCall } from './pool.ts';

const kindsOf = (text: string) =>
  JSON.parse(callOfText(text, false).params).pool.map((step: { do: string }) => step.do);

test('statements end at a semicolon outside quotes and comments, and one write makes the call a write', () => {
  const text = "-- first; it's a read\nselect ';', `a;b` /* ; */;\nWITH n AS (SELECT 'update') SELECT * FROM n; # end";
  expect([callOfText(text, false).command, kindsOf(text)]).toEqual(['engine_db_select', ['select', 'select']]);
  expect(kindsOf('WITH n AS (SELECT 1) DELETE FROM t; (SELECT 1)')).toEqual(['modify', 'select']);
  expect(callOfText('SELECT 1; UPDATE t SET a = 1', false).command).toBe('engine_db_execute');
});

test('a call comes back as SQL only where that sends the same steps', () => {
  const plain = 'SELECT 1;\nUPDATE t SET a = 1';
  expect(textOfCall(callOfText(plain, false).params)).toBe(plain);
  const bound = '{"pool":[{"do":"modify","sql":"UPDATE t SET a = :A","params":{"A":9007199254740993}}]}';
  const again = callOfText(textOfCall(bound) ?? '', false);
  expect([again.command, again.params.replace(/\s/g, '')]).toEqual(['engine_db_execute', bound.replace(/\s/g, '')]);
  expect(textOfCall(bound.slice(0, 30))).toBeUndefined();
});
