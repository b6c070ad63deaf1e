import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { writeXlsx } from '../../../shared/sheets/writeXlsx.ts';
import { shippedPath } from '../../base/paths.ts';
import { sheetJobs } from './worker/readSheet.ts';

const PRICES = { columns: { code: 'Артикул', price: 'Цена' }, numbers: ['price'] };

const fileOf = (content) => ({ name: 'list', content: typeof content === 'string' ? Buffer.from(content) : content });
const preview = (content, more = {}) => sheetJobs.preview({ ...fileOf(content), ...more });

async function read(content, mapping = PRICES) {
  const { json, passedOver, ...rest } = await sheetJobs.rows({ ...fileOf(content), ...mapping });
  const passed = passedOver
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { ...rest, rows: JSON.parse(json), passed: passed.map(({ row, why }) => `${row} ${why}`) };
}

const list = (...prices: string[]) => `Артикул;Цена\n${prices.map((price, at) => `A${at};${price}\n`).join('')}`;
const pricesOf = async (content, more = {}) =>
  (await read(content, { ...PRICES, ...more })).rows.map((row) => row.price);
const in1251 = (text: string) =>
  Buffer.from([...text].map((mark) => mark.charCodeAt(0)).map((code) => (code > 127 ? code - 0x350 : code)));

/** A workbook with these cells below the header. Its styles are General, 000000, a date and 0.00E+00. */
function workbook(rows: string[], properties = '') {
  const parts = unzipSync(writeXlsx([]));
  const edit = (path: string, from: RegExp, to: string) => {
    parts[path] = strToU8(Buffer.from(parts[path]).toString().replace(from, to));
  };
  const all = ['<c t="s"><v>0</v></c><c t="s"><v>1</v></c>', ...rows].map((cells) => `<row>${cells}</row>`);
  edit('xl/worksheets/sheet1.xml', /(?<=<sheetData>)/, all.join(''));
  edit('xl/workbook.xml', /(?=<sheets>)/, properties);
  edit(
    'xl/_rels/workbook.xml.rels',
    /(?=<\/Rel)/,
    '<Relationship Id="s" Type="x/sharedStrings" Target="sharedStrings.xml"/>',
  );
  parts['xl/SharedStrings.xml'] = strToU8(
    '<sst><si><r><t>Арти</t></r><r><t>кул</t></r></si><si><t>Цена</t></si></sst>',
  );
  parts['xl/styles.xml'] = strToU8(
    '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000000"/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="11"/></cellXfs></styleSheet>',
  );
  return zipSync(parts);
}

const number = (value: string, style = 0) => `<c s="${style}"><v>${value}</v></c>`;

describe('every kind of file gives the same rows', () => {
  const table = [
    ['Артикул', 'Цена'],
    ['00456', '1234.50'],
    ['Чай', '7'],
  ];
  const csv = (delimiter: string) => table.map((cells) => cells.join(delimiter)).join('\r\n');
  const odsRow = ([code, price]: string[]) =>
    `<table:table-row><table:table-cell table:number-columns-repeated="2"/><table:table-cell office:value-type="string"><office:annotation><text:p>Note</text:p></office:annotation><text:p>${code}</text:p></table:table-cell><table:table-cell ${Number(price) ? `office:value-type="float" office:value="${price}"` : ''}><text:p>${price}</text:p></table:table-cell></table:table-row>`;
  const offers = table
    .slice(1)
    .map(([code, price]) => `<offer id="1"><param name="Артикул">${code}</param><Цена>${price}</Цена></offer>`);
  test.each([
    ['commas', csv(',')],
    ['a BOM and semicolons', `\uFEFF${csv(';').replace('.', ',')}`],
    ['sep=', `sep=;\n${csv(';')}`],
    ['tabs in UTF-16', Buffer.from(`\uFEFF${csv('\t')}`, 'utf16le')],
    ['windows-1251', in1251(csv(';'))],
    ['xlsx', writeXlsx(table)],
    [
      'ods',
      zipSync({
        'content.xml': strToU8(`<d><table:table table:name="A">${table.map(odsRow).join('')}</table:table></d>`),
      }),
    ],
    [
      'a feed',
      in1251(
        `<?xml version="1.0" encoding="windows-1251"?><yml_catalog>${offers.join('').replace(/<Цена>(.*?)<\/Цена>/g, '<param name="Цена">$1</param>')}</yml_catalog>`,
      ),
    ],
  ])('%s', async (_kind, content) => {
    expect((await read(content)).rows).toEqual([
      { code: '00456', price: '1234.5' },
      { code: 'Чай', price: '7' },
    ]);
  });
});

test('an .xls gives its padded articles, long texts and 1904 dates, and no price for an error', async () => {
  const columns = { code: 'Артикул', name: 'Назва', price: 'Ціна', day: 'Дата' };
  const content = readFileSync(shippedPath('electron/testing/samplePrices.xls'));
  expect(await read(content, { columns, numbers: ['price'], dates: ['day'] })).toMatchObject({
    rows: [
      { code: '000456', name: `Чай ${'я'.repeat(9000)}`, price: '1234.5', day: '2026-02-01' },
      { code: '48200000000123', name: 'Tea', price: '0.3', day: '2026-02-02' },
    ],
    passed: ['1 above_header', '6 error_cell', '7 not_a_number'],
    report: { sheet: 'Прайс', header: 3, other_sheets: ['Условия'] },
  });
});

test('numbers are exact, and the column decides what a comma means or asks', async () => {
  const written = list('1 234,50', '1,234.50', '1.234,50', '180,00 грн', '-0,10', '12345678901234567,89');
  expect(await pricesOf(written)).toEqual(['1234.5', '1234.5', '1234.5', '180', '-0.1', '12345678901234567.89']);
  expect(await pricesOf(list('1,800', '12,5'))).toEqual(['1.8', '12.5']);
  expect(await pricesOf(list('1,800', '12.5'))).toEqual(['1800', '12.5']);
  await expect(read(list('7', '1,800'))).rejects.toThrow(/Row 3 .* 1\.8 .* 1800 /);
  expect(await pricesOf(list('1,800'), { decimal: '.' })).toEqual(['1800']);
});

test('dates are read in the order that the column shows', async () => {
  const asDates = { numbers: [], dates: ['price'] };
  expect(await pricesOf(list('01/02/2026', '12/31/2026 9:30', '31.02.2026'), asDates)).toEqual([
    '2026-01-02',
    '2026-12-31 09:30:00',
  ]);
  await expect(pricesOf(list('01/02/2026'), asDates)).rejects.toThrow('date_order');
  const old = workbook([number('1') + number('42735', 2)], '<workbookPr date1904="1"/>');
  expect(await pricesOf(old, asDates)).toEqual(['2021-01-01']);
});

test('what is no price never becomes one', async () => {
  const { rows, passed } = await read(list('#N/A', 'по запросу', '', 'от 100', '10-12', '5 $', '1 грн', '2 грн', '3'));
  expect(rows.map(({ price }) => price)).toEqual(['1', '2', '3']);
  expect(passed).toEqual([
    '2 error_cell',
    '3 not_a_number',
    '4 not_a_number',
    '5 not_a_number',
    '6 not_a_number',
    '7 other_unit',
  ]);
  const cells = ['<c t="e"><v>#N/A</v></c>', '<c><f>A1*2</f></c>', number('46000', 2)];
  expect(await read(workbook(cells.map((cell) => number('1') + cell)))).toMatchObject({
    rows: [],
    passed: ['2 error_cell', '3 error_cell', '4 not_a_number'],
  });
  expect((await read('Артикул,Цена\nA,12,50\nB,3')).passed).toEqual(['2 extra_cells']);
});

test("a currency's own column counts, and so does an article's other row that could not be read", async () => {
  const mixed = 'Артикул;Цена;Валюта\nA;100;UAH\nB;3;USD\nC;200;uah\nD;7;UAH\nd;по запросу;UAH\nb;120;UAH';
  expect(await read(mixed)).toMatchObject({
    rows: [{ code: 'A' }, { code: 'C' }],
    passed: ['3 other_unit', '5 twin_passed_over', '6 not_a_number', '7 twin_passed_over'],
  });
  expect(await pricesOf(mixed, { columns: { ...PRICES.columns, currency: 'Валюта' } })).toEqual([
    '100',
    '3',
    '200',
    '120',
  ]);
});

test('a price in dollars among unmarked ones, or in another currency than its header names, is not taken', async () => {
  expect(await pricesOf(list('100', '200', '5 $'))).toEqual(['100', '200']);
  expect(await pricesOf(list('$1', '$2', '3'))).toEqual(['1', '2', '3']);
  const inDollars = list('1', '2', '3 $', '160 грн', '200 грн').replace('Цена', 'Цена, $/шт');
  expect(await pricesOf(inDollars, { columns: { code: 'A', price: 'B' } })).toEqual(['1', '2', '3']);
});

test('an article is the text that the supplier meant, or is reported as lost', async () => {
  const book = workbook([number('456', 1), number('4.8200000000123E13', 3)].map((cell) => cell + number('1')));
  expect((await read(book)).rows.map(({ code }) => code)).toEqual(['000456', '48200000000123']);
  expect(await read('Артикул;Цена\n="007";1\n4,82E+13;2')).toMatchObject({
    rows: [{ code: '007' }],
    passed: ['3 digits_lost'],
  });
});

test('titles, headings, totals and a header in two rows give no false product', async () => {
  const content = writeXlsx([
    ['Поставщик', 'Sample'],
    [],
    ['Артикул', 'Бренд', 'Цена', ''],
    ['', '', 'опт', 'розница'],
    ['Масла'],
    ['A1', 'Total', '10', '12'],
    [],
    ['Total', 'Sample', '20', '22'],
    ['Итого:', '', '30', '34'],
  ]);
  expect(await preview(content)).toMatchObject({
    header: 3,
    columns: ['Артикул', 'Бренд', 'Цена опт', 'Цена розница'],
    rows: [
      ['A1', 'Total', '10', '12'],
      ['Total', 'Sample', '20', '22'],
    ],
  });
  expect(await read(content, { ...PRICES, columns: { code: ' АРТИКУЛ', price: 'Цена розница' } })).toMatchObject({
    rowNumbers: [6, 8],
    passed: ['1 above_header', '5 heading', '9 total'],
  });
  await expect(read(content)).rejects.toThrow('no column [Цена]');
});

test('a header that is repeated on each page is no row', async () => {
  const { passed } = await read('Артикул;Цена\nA;1\nАртикул;Цена\nB;2', { columns: PRICES.columns });
  expect(passed).toEqual(['3 heading']);
});

test('a list without a header loses no row, and is mapped by letters', async () => {
  const { rowNumbers } = await read('A1;Tea;1\nA2;Milk;2\nA3;Salt;по запросу', {
    ...PRICES,
    columns: { code: 'A', price: 'C' },
  });
  expect(rowNumbers).toEqual([1, 2]);
});

test('quotes in a cell are kept, and one that would swallow rows is refused', async () => {
  const codes = async (rows: string) => (await read(`Артикул;Цена\n${rows}`)).rows.map(({ code }) => code);
  expect(await codes('"Roshen" candy;1\nPipe 5";2\n"Two\nlines";3')).toEqual([
    '"Roshen" candy',
    'Pipe 5"',
    'Two\nlines',
  ]);
  for (const rows of ['"Roshen;1\nB;2', '"Roshen;1\nPipe 5";2\n', '"Roshen;1\nB "x" y;2\n'])
    await expect(codes(rows)).rejects.toThrow('A quote opens a cell in row 2');
});

test('what is no table is refused by name', async () => {
  await expect(preview('<html><table><tr><td>1')).rejects.toThrow('HTML');
  await expect(preview('%PDF-1.7')).rejects.toThrow('not a table');
  await expect(preview('\n\n')).rejects.toThrow('no rows');
  await expect(preview('<yml_catalog><offer><price>1</price></offer>')).rejects.toThrow('end of file');
});

test('a workbook that would unpack to a gigabyte is refused unread, and so is one that hides its size', async () => {
  const declaring = (size: number) => {
    const bytes = Buffer.from(workbook([]));
    bytes.writeUInt32LE(size, bytes.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
    return bytes;
  };
  await expect(preview(declaring(2 ** 30))).rejects.toThrow('unpacks to more than 512 MB');
  await expect(preview(declaring(10))).rejects.toThrow('too many bytes');
});

test('a saved workbook reads back with every text as it was', async () => {
  const digits = fc.stringMatching(/^-?\d{1,17}(\.\d{1,6})?$/).filter((text) => !/^-0(\.0+)?$/.test(text));
  const text = fc.oneof(
    digits,
    fc.string({ unit: fc.constantFrom(...'=<&"я😀\r\n\u0001', '_x0041_') }).map((inner) => `=${inner}.`),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1 }), async (texts) => {
      const { rows } = await read(writeXlsx([['a'], ...texts.map((one) => [one])]), { header: 1, columns: { a: 'a' } });
      expect(rows.map(({ a }) => a)).toEqual(texts);
    }),
    { seed: 1, numRuns: 15 },
  );
});
