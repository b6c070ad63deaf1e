import { countBy, maxBy } from 'es-toolkit';
import type { Mapping, PassReason, SourceReport } from '../../../../shared/sheets/mapping.ts';
import { say } from '../../../../shared/sheets/wordings.ts';
import { limits } from '../../../../shared/util/limits.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { type Cell, type SheetRow, textOf } from '../formats/sheet.ts';
import { columnIndex, filledCells, isWord, type Table } from './findTable.ts';
import { currencyIn, type Reading, readDate, readNumber } from './values.ts';

/** `json` is the list for the module, `rowNumbers` the file's own for it, and `passedOver` a table's lines. */
export type Taken = {
  json: string;
  rowNumbers: number[];
  passedOver: string;
  counts: SourceReport['passed_over'];
  /** By key, the currency that the file names for a column of numbers. */
  currencies: Record<string, string>;
};

type Passed = { row: number; why: PassReason; text: string };

/** `seenWays` has a bit for each way that was the only one to fit some cell. `units` counts the cells without one as ''. */
type Column = {
  key: string;
  header: string;
  at: number;
  kind: 'text' | 'number' | 'date';
  seenWays: number;
  units: Map<string, number>;
};

/** A reading is kept only while the column has yet to decide on it. */
type Value = string | Reading | undefined;

const SHOWN_CHARACTERS = 120;
/** A list whose own currency goes without saying marks its imported goods with one of these. */
const FOREIGN = ['USD', 'EUR', 'GBP'];
const CURRENCY_HEADER = /^(currency(\s?id)?|валюта)$/i;
const ERROR_TEXT = /^#(N\/A|Н\/Д|(REF|VALUE|DIV\/0|NUM|NULL|ССЫЛКА|ЗНАЧ|ДЕЛ\/0|ЧИСЛО|ПУСТО)!|(NAME|ИМЯ)\?|##+)$/;
/** What Excel saves in a CSV for a long number that it had no room to show. */
const EXPONENT = /^\d([.,]\d+)?E\+\d\d$/i;
const TOTAL =
  /^(итого?|всего|разом|усього|всього|підсумок|общий итог|загалом)(\s*:.*|\s+(по|за|на|в|у|с|з|без|до|к|наименований|найменувань|позиций|позицій)\s.*)?$/is;
/** Total is also a brand, so it counts only in a row with no other word. */
const ENGLISH_TOTAL = /^((grand |sub-?)?totals?|sum)(\s*:.*|\s+(for|of)\s.*)?$/is;

/** Whether a row is a part of the list's layout, and no item of it. */
function layoutTest(
  table: Table,
  columns: readonly Pick<Column, 'at' | 'kind'>[],
): (row: SheetRow) => PassReason | undefined {
  const headerCells = table.top.find(({ number }) => number === table.header)?.cells;
  const body = table.top.filter(({ number }) => number > table.headerEnd);
  const isWide = body.filter((row) => filledCells(row).length > 1).length * 3 > body.length;
  const needsNumber = columns.some(({ kind }) => kind === 'number');
  const isHeaderAgain = ({ cells }: SheetRow): boolean => columns.every(({ at }) => cells[at] === headerCells?.[at]);
  return (row) => {
    if (row.number < table.header) return 'above_header';
    if (columns.every(({ at }) => row.cells[at] === undefined) && (table.sheet.isFeed || filledCells(row).length > 1))
      return 'no_values';
    if (table.sheet.isFeed) return undefined;
    const cells = filledCells(row);
    const first = textOf(cells[0]);
    if (TOTAL.test(first) || (ENGLISH_TOTAL.test(first) && !cells.slice(1).some(isWord))) return 'total';
    // A lone article is no heading, and is reported for the number that it lacks.
    if (cells.length === 1 && needsNumber && /^\S*\d\S*$/.test(first) && typeof cells[0] === 'string') return undefined;
    if (cells.length === 1 && (isWide || columns.every(({ at }) => row.cells[at] === undefined))) return 'heading';
    if (isHeaderAgain(row)) return 'heading';
    const hasSlipped = table.sheet.isDelimited && headerCells && row.cells.findLastIndex(Boolean) >= headerCells.length;
    return hasSlipped ? 'extra_cells' : undefined;
  };
}

function readCell(column: Column, cell: Cell | undefined): Value | { why: PassReason } {
  if (cell === undefined) return column.kind === 'number' ? { why: 'not_a_number' } : undefined;
  if (typeof cell === 'string' ? ERROR_TEXT.test(cell) : 'error' in cell) return { why: 'error_cell' };
  if (column.kind === 'text') {
    const isRounded =
      typeof cell === 'string' ? EXPONENT.test(cell) : 'number' in cell && Math.abs(cell.number) >= 1e15;
    return isRounded ? { why: 'digits_lost' } : textOf(cell);
  }
  const reading = column.kind === 'number' ? readNumber(cell) : readDate(cell);
  if (!reading) return { why: column.kind === 'number' ? 'not_a_number' : 'not_a_date' };
  const { ways, unit } = reading;
  const isOneWay = ways[0] === undefined || ways[1] === undefined;
  if (isOneWay) column.seenWays |= ways[0] === undefined ? 2 : 1;
  column.units.set(unit ?? '', (column.units.get(unit ?? '') ?? 0) + 1);
  return !unit && (isOneWay || ways[0] === ways[1]) ? (ways[0] ?? ways[1]) : reading;
}

function usualUnitOf({ header, units }: Column): string | undefined {
  const unmarked = units.get('') ?? 0;
  const marked = [...units].filter(([unit, count]) => unit !== '' && (count >= unmarked || !FOREIGN.includes(unit)));
  return currencyIn(header) ?? maxBy(marked, ([, count]) => count)?.[0];
}

/** Gives the value of a reading, once the whole column is known. Undefined for a unit that is not the column's. */
function decider(
  column: Column,
  mapping: Mapping,
  isFeed = false,
): (reading: Reading, row: number) => string | undefined {
  const isNumber = column.kind === 'number';
  const named = isNumber ? [',', '.'].indexOf(mapping.decimal ?? '') : ['dmy', 'mdy'].indexOf(mapping.date_order ?? '');
  const seen = [undefined, 0, 1][column.seenWays];
  const way = seen ?? (named >= 0 ? named : isFeed && isNumber ? 1 : undefined);
  const usualUnit = usualUnitOf(column);
  return ({ ways: [first, second], unit }, row) => {
    if (unit && unit !== usualUnit) return undefined;
    if (first === undefined || second === undefined || first === second) return first ?? second;
    if (way !== undefined) return way === 0 ? first : second;
    const ask = isNumber ? say.whichDecimal : say.whichDateOrder;
    throw new Refusal('invalid', ask(column.header, row, first, second), isNumber ? 'decimal' : 'date_order');
  };
}

function columnsOf(table: Table, { columns, numbers = [], dates = [] }: Mapping): Column[] {
  return Object.entries(columns).map(([key, header]) => ({
    key,
    header: table.columns[columnIndex(table, header)] ?? header,
    at: columnIndex(table, header),
    kind: numbers.includes(key) ? 'number' : dates.includes(key) ? 'date' : 'text',
    seenWays: 0,
    units: new Map(),
  }));
}

/** The column that names each row's currency, or -1. If it is taken, the command minds it. */
function currencyColumn(table: Table, columns: readonly Column[]): number {
  const at = table.columns.findIndex((header) => CURRENCY_HEADER.test(header));
  return columns.some(({ kind }) => kind === 'number') && columns.every((column) => column.at !== at) ? at : -1;
}

/** What tells a row's item from others: its texts, such as the article. */
function itemOf(columns: readonly Column[], values: readonly unknown[]): string {
  return columns
    .flatMap(({ kind }, at) => (kind === 'text' && typeof values[at] === 'string' ? values[at].toLowerCase() : []))
    .join('\n');
}

function shownText(texts: readonly string[]): string {
  return texts
    .join(' | ')
    .slice(0, SHOWN_CHARACTERS)
    .replace(/[\ud800-\udbff]$/, '');
}

/** Keeps only the mapped cells of each row, so memory follows what the module gets. */
export async function takeRows(table: Table, mapping: Mapping): Promise<Taken> {
  const columns = columnsOf(table, mapping);
  const layoutOf = layoutTest(table, columns);
  const passed: Passed[] = [];
  const kept: { row: number; values: Value[]; currency: string }[] = [];
  const currencyAt = currencyColumn(table, columns);
  const passedItems = new Set<string>();
  let [last, empty, characters] = [table.headerEnd, 0, 0];
  const take = (row: SheetRow): void => {
    const layout = layoutOf(row);
    const values = layout ? [] : columns.map((column) => readCell(column, row.cells[column.at]));
    const why = layout ?? values.find((value) => typeof value === 'object' && 'why' in value)?.why;
    if (why) {
      const cells = layout ? filledCells(row) : columns.map(({ at }) => row.cells[at]);
      passed.push({ row: row.number, why, text: shownText(cells.map(textOf)) });
      passedItems.add(itemOf(columns, values));
    } else
      kept.push({ row: row.number, values: values as Value[], currency: textOf(row.cells[currencyAt]).toUpperCase() });
    for (const value of values) characters += typeof value === 'string' ? value.length : 0;
    if (kept.length + passed.length > limits.sheetRows || characters > limits.paramsBytes)
      throw new Refusal('too_large', say.tooManyRows);
  };
  for await (const rows of table.sheet.rows())
    for (const row of rows) {
      if (row.number >= table.header && row.number <= table.headerEnd) continue;
      empty += Math.max(0, row.number - last - 1);
      last = Math.max(last, row.number);
      take(row);
    }

  const deciders = columns.map((column) => decider(column, mapping, table.sheet.isFeed));
  const named = Object.entries(countBy(kept, ({ currency }) => currency));
  const usualCurrency = maxBy(named, ([, count]) => count)?.[0];
  const currencies = Object.fromEntries(
    columns.flatMap((column) => {
      const currency = column.kind === 'number' && currencyIn(usualUnitOf(column) ?? usualCurrency ?? '');
      return currency ? [[column.key, currency]] : [];
    }),
  );
  const decided = kept.flatMap(({ row, values, currency }) => {
    const texts = values.map((value, at) => (typeof value === 'object' ? deciders[at]?.(value, row) : value));
    const hasOtherUnit = texts.some((text, at) => text === undefined && values[at] !== undefined);
    if (!hasOtherUnit && ['', usualCurrency].includes(currency)) return { row, texts };
    const shown = values.map((value) =>
      typeof value === 'object' ? `${value.ways.find(Boolean)} ${value.unit ?? ''}` : (value ?? ''),
    );
    passed.push({ row, why: 'other_unit', text: shownText(currency ? [...shown, currency] : shown) });
    passedItems.add(itemOf(columns, values));
    return [];
  });
  passedItems.delete('');

  const names = columns.map(({ key }) => JSON.stringify(key));
  const [lines, rowNumbers]: [string[], number[]] = [[], []];
  for (const { row, texts } of decided) {
    // The command would not learn that the list says two things of this item.
    if (passedItems.size > 0 && passedItems.has(itemOf(columns, texts))) {
      passed.push({ row, why: 'twin_passed_over', text: shownText(texts.map((text) => text ?? '')) });
      continue;
    }
    lines.push(
      `{${texts.flatMap((text, at) => (text === undefined ? [] : `${names[at]}:${JSON.stringify(text)}`)).join(',')}}`,
    );
    rowNumbers.push(row);
  }
  const counts: Taken['counts'] = empty > 0 ? { empty } : {};
  for (const { why } of passed) counts[why] = (counts[why] ?? 0) + 1;
  passed.sort((one, other) => one.row - other.row);
  const passedOver = passed.map((line) => `${JSON.stringify(line)}\n`).join('');
  return { json: `[${lines.join(',')}]`, rowNumbers, passedOver, counts, currencies };
}

/** The first rows that are items, as text. */
export function sampleRows(table: Table, count: number): string[][] {
  const all = table.columns.map((_header, at) => ({ at, kind: 'text' as const }));
  const layoutOf = layoutTest(table, all);
  return table.top
    .filter((row) => row.number > table.headerEnd && !layoutOf(row))
    .slice(0, count)
    .map(({ cells }) => all.map(({ at }) => shownText([textOf(cells[at])])));
}
