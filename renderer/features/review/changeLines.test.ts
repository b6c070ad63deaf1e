import { expect, test } from 'vitest';
import { describeChanges, namesFor } from './changeLines.ts';

function textLine(was: string | undefined, is: string) {
  const note = (body: string) => ({
    id: 1,
    ownerId: 0,
    name: 'Sample',
    kind: 'kDefault',
    category: '',
    info: '',
    hiddenFrom: '',
    body,
  });
  const rows = [{ table: 'notes', before: was && note(was), after: note(is) }];
  return describeChanges(rows, namesFor(rows, []))[0].lines[0].values.at(-1);
}

test("a note's text is reviewed as it is displayed, unless only its markup changed", () => {
  expect(textLine(undefined, '<p>B&amp;W</p>')).toMatchObject({ after: 'B&W' });
  expect(textLine('<p>Tea</p>', '<p>Cups</p>')).toMatchObject({ before: 'Tea', after: 'Cups' });
  expect(textLine('<p>Tea</p>', '<p><b>Tea</b></p>')).toMatchObject({ after: '<p><b>Tea</b></p>' });
});
