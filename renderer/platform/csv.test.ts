import { expect, test } from 'vitest';
import { toCsv } from './csv.ts';

test('cells stay text in a spreadsheet, and numbers stay numbers', () => {
  const csv = toCsv([
    ['=1+1', '@SUM(A1)', '-1+2', 'a;=1', 'say "hi", Оля'],
    ['-10.50', -3, null, false, { a: 1 }],
  ]);
  expect(csv).toBe(`\uFEFF'=1+1,'@SUM(A1),'-1+2,"a;=1","say ""hi"", Оля"\r\n-10.50,-3,,false,"{""a"":1}"\r\n`);
});
