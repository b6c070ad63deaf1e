import { zipObject } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ResultRows } from '../../sql/resultRows.ts';
import { listToLines, selectedToLinesInSteps } from './jsonl.ts';

const text = fc.string({ unit: fc.constantFrom(...'"\\[]{},:\n nullЇ😀') });
const parsed = ({ jsonl }) => Buffer.from(jsonl).toString().split('\n').slice(0, -1).map(JSON.parse);

test('any list becomes one line for each of its items', () => {
  const property = fc.property(fc.array(fc.oneof(text, fc.jsonValue())), (items) => {
    const json = JSON.stringify(items);
    const lines = listToLines(Buffer.from(json));
    expect([lines.rows, parsed(lines)]).toEqual([items.length, JSON.parse(json)]);
  });
  fc.assert(property, { seed: 1 });
});

test("a select's rows become named lines, across the chunks in which they are gathered", async () => {
  const long = text.map((piece) => piece.repeat(3000));
  const cells = fc.array(fc.oneof(text, long, fc.constant(null)), { minLength: 4, maxLength: 4 });
  const property = fc.asyncProperty(
    fc.uniqueArray(text, { minLength: 1, maxLength: 4 }),
    fc.array(cells),
    async (names, all) => {
      const rows = new ResultRows(names.map((name) => ({ name })));
      for (const row of all) rows.add(row.slice(0, names.length));
      const lines = await selectedToLinesInSteps({ json: Buffer.from(rows.toJson()), names, count: rows.count });
      expect(parsed(lines)).toEqual(all.map((row) => zipObject(names, row.slice(0, names.length))));
    },
  );
  await fc.assert(property, { seed: 1 });
});
