import { countBy, maxBy, sumBy } from 'es-toolkit';
import { columnLetter, foldHeader, usualColumnOf } from '../../../../shared/sheets/headers.ts';
import type { Mapping } from '../../../../shared/sheets/mapping.ts';
import { say } from '../../../../shared/sheets/wordings.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { type Cell, type Sheet, type SheetRow, textOf } from '../formats/sheet.ts';
import { readNumber } from './values.ts';

/** `top` is a sheet's first rows. A header takes the rows from `header` to `headerEnd`, which are 0 if there is none. */
export type Table = { sheet: Sheet; top: SheetRow[]; header: number; headerEnd: number; columns: string[] };

const TOP_ROWS = 100;

export function filledCells({ cells }: SheetRow): Cell[] {
  return cells.filter((cell) => cell !== undefined);
}

export function isWord(cell: Cell): cell is string {
  return typeof cell === 'string' && !readNumber(cell);
}

async function topOf(sheet: Sheet, header = 0): Promise<SheetRow[]> {
  const top: SheetRow[] = [];
  for await (const rows of sheet.rows())
    for (const row of rows) if (row.number >= header && top.push(row) === TOP_ROWS) return top;
  return top;
}

/** A header in two rows has a merged cell, such as Price, over several of its own. */
function isLowerHeader(upper: SheetRow, lower: SheetRow | undefined): lower is SheetRow {
  if (lower?.number !== upper.number + 1 || !filledCells(lower).every(isWord)) return false;
  const has = ({ cells }: SheetRow, at: number): boolean => cells[at] !== undefined;
  return (
    upper.cells.some((_cell, at) => has(upper, at) && !has(lower, at)) &&
    upper.cells.some((_cell, at) => has(upper, at) && has(lower, at) && !has(upper, at + 1) && has(lower, at + 1))
  );
}

/** A column without a header is named by its letter, and so is one whose header stands twice. */
function tableAt(sheet: Sheet, top: SheetRow[], row: SheetRow | undefined): Table {
  const next = row && top[top.indexOf(row) + 1];
  const lower = row && !sheet.isFeed && isLowerHeader(row, next) ? next : undefined;
  const lastFilled = ({ cells }: SheetRow): number => cells.findLastIndex((cell) => cell !== undefined);
  const width = Math.max(-1, ...top.filter(({ number }) => number >= (row?.number ?? 0)).map(lastFilled)) + 1;
  let above = '';
  const names = Array.from({ length: width }, (_, at) => {
    const [own, below] = [textOf(row?.cells[at]), textOf(lower?.cells[at])];
    above = own || (below && above);
    return `${above} ${below}`.replace(/\s+/g, ' ').trim().slice(0, 200);
  });
  const counts = new Map<string, number>();
  for (const name of names.map(foldHeader)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const columns = names.map((name, at) => {
    if (name === '') return columnLetter(at);
    return counts.get(foldHeader(name)) === 1 ? name : `${name} (${columnLetter(at)})`;
  });
  return { sheet, top, header: row?.number ?? 0, headerEnd: (lower ?? row)?.number ?? 0, columns };
}

/** How much a row looks like a header: many words, the usual ones above all, and no number unless it has those. */
function headerScore(row: SheetRow): number {
  const cells = filledCells(row);
  const words = cells.filter(isWord);
  const usual =
    cells.length > 1
      ? new Set(words.filter((word) => !/\d{3}/.test(word)).flatMap((word) => usualColumnOf(word) ?? [])).size
      : 0;
  return words.length < cells.length && usual < 2 ? 0 : words.length + 2 * usual;
}

function guessTable(sheet: Sheet, top: SheetRow[], header: number | undefined): Table {
  if (sheet.isFeed) return tableAt(sheet, top, top[0]);
  if (header !== undefined) return tableAt(sheet, top, top[0]?.number === header ? top[0] : undefined);
  const sizes = countBy(top, (row) => filledCells(row).length);
  const usualSize = Number(maxBy(Object.entries(sizes), ([size, rows]) => Number(size) * rows)?.[0]);
  // The header stands above the first two full rows with numbers. A row of words further down is a product or a heading.
  const full = top.filter((row) => filledCells(row).length >= usualSize && headerScore(row) === 0);
  const end = full[Math.min(2, full.length - 1)]?.number ?? Number.POSITIVE_INFINITY;
  const candidates = top.filter(
    (row) => row.number < end && headerScore(row) > 0 && filledCells(row).length * 2 > usualSize - 1,
  );
  return tableAt(sheet, top, maxBy(candidates, headerScore));
}

/** The place of the column with this header, or else with this letter. -1 if there is none. */
export function columnIndex({ columns }: Table, name: string, byLetter = true): number {
  const folded = foldHeader(name);
  const at = columns.findIndex((column) => foldHeader(column) === folded);
  return at >= 0 || !byLetter ? at : columns.findIndex((_column, index) => columnLetter(index) === name);
}

/** The table that has all of these columns. The guessed header is tried first, and then every row of the top. */
function tableWith(guessed: Table, names: readonly string[], isHeaderGiven: boolean): Table | undefined {
  const hasAll = (table: Table, byLetter: boolean): boolean =>
    names.every((name) => columnIndex(table, name, byLetter) >= 0);
  if (hasAll(guessed, false)) return guessed;
  const { sheet, top } = guessed;
  const wanted = new Set(names.map(foldHeader));
  const rows = isHeaderGiven || sheet.isFeed ? top.slice(0, 1) : top;
  const others = rows
    .filter(({ cells }) => cells.some((cell) => wanted.has(foldHeader(textOf(cell)))))
    .map((row) => tableAt(sheet, top, row));
  return others.find((table) => hasAll(table, false)) ?? (hasAll(guessed, true) ? guessed : undefined);
}

export function sheetNames(sheets: readonly Sheet[]): string[] {
  return sheets.flatMap(({ name }) => name ?? []);
}

function sheetsToSearch(sheets: readonly Sheet[], wanted: string | undefined): readonly Sheet[] {
  if (wanted === undefined || sheetNames(sheets).length === 0) {
    const visible = sheets.filter(({ isHidden }) => !isHidden);
    return visible.length > 0 ? visible : sheets;
  }
  const sheet =
    sheets.find(({ name = '' }) => name === wanted) ??
    sheets.find(({ name = '' }) => foldHeader(name) === foldHeader(wanted));
  if (!sheet) throw new Refusal('invalid', say.noSheet(wanted, sheetNames(sheets)));
  return [sheet];
}

/** With `columns`, the one table that has them. Without, the table that looks most like a list. */
export async function findTable(
  sheets: readonly Sheet[],
  { sheet, header, columns }: Partial<Mapping>,
): Promise<Table> {
  const tables: Table[] = [];
  for (const each of sheetsToSearch(sheets, sheet))
    tables.push(guessTable(each, await topOf(each, each.isFeed ? 0 : header), header));
  const fullest = maxBy(tables, ({ top }) => sumBy(top, (row) => filledCells(row).length));
  if (!fullest || (fullest.columns.length === 0 && (columns || sheets.length === 1) && !header))
    throw new Refusal('invalid', say.isEmpty);
  if (!columns) return fullest;
  const names = Object.values(columns);
  const found = tables.flatMap((table) => tableWith(table, names, header !== undefined) ?? []);
  if (found.length > 1) throw new Refusal('invalid', say.whichSheet(sheetNames(found.map((table) => table.sheet))));
  const missing = names.filter((name) => columnIndex(fullest, name) < 0);
  if (!found[0]) throw new Refusal('invalid', say.noColumns(missing, fullest.columns));
  return found[0];
}
