/** `mask` is how a number is shown where that may be an article: `000000`, `00-000` or `0.00`. */
export type NumberCell = { number: number; mask?: string };

/** A date is `YYYY-MM-DD`, with its time unless that is midnight. An error is also a formula with no stored value. */
export type Cell = string | NumberCell | { date: string } | { error: string };

/** `number` counts from 1, as a spreadsheet shows it. An empty cell is a hole. */
export type SheetRow = { number: number; cells: (Cell | undefined)[] };

export type Sheet = {
  /** Absent where a file is one table. */
  name?: string;
  isHidden?: boolean;
  /** A cell past the header's last means that the row's cells have slipped. */
  isDelimited?: boolean;
  /** A feed names its own columns, in a row numbered 0. */
  isFeed?: boolean;
  /** The rows that hold something, in batches. Each call starts again from the top. */
  rows(): AsyncIterable<SheetRow[]> | Iterable<SheetRow[]>;
};

/** The text without the spaces around it. Undefined if nothing is left. */
export function textCell(text: string): string | undefined {
  return text.replace(/[\u200B\uFEFF]/g, '').trim() || undefined;
}

/** The 15 digits that a spreadsheet keeps, without an exponent. */
export function plainDigits(number: number): string {
  const text = String(number);
  if (text.length <= 15 && !text.includes('e')) return text;
  return number.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 15 });
}

function masked(digits: string, mask: string): string {
  const [whole = '', fraction = ''] = digits.split('.');
  if (/^0\.0+$/.test(mask)) return `${whole}.${fraction.padEnd(mask.length - 2, '0')}`;
  if (!/^\d+$/.test(digits)) return digits;
  const parts = mask.match(/"[^"]*"|\\?./g) ?? [];
  const places = parts.filter((part) => part === '0').length;
  const padded = whole.padStart(places, '0');
  // The first zero also takes the digits that the mask has no place for.
  const spare = padded.length - places + 1;
  const fills = [padded.slice(0, spare), ...padded.slice(spare)];
  return parts.map((part) => (part === '0' ? fills.shift() : part.replace(/^\\|"/g, ''))).join('');
}

export function textOf(cell: Cell | undefined): string {
  if (typeof cell !== 'object') return cell ?? '';
  if ('number' in cell) return cell.mask ? masked(plainDigits(cell.number), cell.mask) : plainDigits(cell.number);
  return 'date' in cell ? cell.date : cell.error;
}
