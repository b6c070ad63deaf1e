import { expect, test } from 'vitest';
import { checkFields } from '../../../shared/call/checkFields.ts';
import { obstacleInWords, reasonInWords, unrecordedInWords } from '../../../shared/words/reasons.ts';
import { NO_CHANGES } from '../../../shared/writes/changes.ts';
import { say, waitsForApproval } from '../guards/wordings.ts';
import { takenBack } from './texts.ts';

test('each thing that an agent is told has words of its own for a person, with no English in them', () => {
  const field = { name: '1', descr: '', type: 'int', required: true, default: '' };
  const problem = (params) => checkFields('Cmd', [field], params).problems[0]?.message;
  const stayed = { ...NO_CHANGES, tables: [{ table: 'store', added: 0, changed: 1, removed: 0 }] };
  const holds = ['askFirst', 'maxRows', 'unrecordable', 'attachment', 'personsUndo', 'registry', 'proposal'] as const;
  const told = [
    ...['', ...holds.map((heldBy) => waitsForApproval(1, heldBy, 50, ''))].map((text) => ['waiting', text]),
    ...['', say.paused.en, say.readKey.agent].map((text) => ['closed', text]),
    ...['', takenBack(undefined), takenBack(NO_CHANGES), takenBack(stayed)].map((text) => ['timed_out', text]),
    ...['', problem({}), problem({ 1: 'x' }), problem({ 1: 1, 2: 1 })].map((text) => ['bad_fields', text]),
  ];
  const words = told.map(([verdict, text]) => reasonInWords(verdict as never, text as string, 'uk'));
  expect(new Set(words).size).toBe(told.length);
  expect(words.join()).not.toMatch(/[a-z]/i);
});

test('an obstacle and unrecorded work keep their names, and an unknown one still reads', () => {
  expect(obstacleInWords('it runs DROP TABLE ms_$&, which cannot be undone', 'en')).toBe(
    'This part cannot be undone: deleting the whole table ms_$&.',
  );
  expect(obstacleInWords('it uses a savepoint', 'ru')).toContain('нельзя опробовать на копии');
  expect(unrecordedInWords('the trigger audit', 'uk')).toBe('тригер бази audit');
  expect(unrecordedInWords('something older', 'uk')).toBe('something older');
  expect(reasonInWords('module_refused', 'No such product', 'uk')).toBeUndefined();
});
