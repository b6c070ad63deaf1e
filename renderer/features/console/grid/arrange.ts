import { compareDigits, isDigits } from '../../../../shared/util/exactJson.ts';
import type { Row } from './tableRows.ts';

export type Sort = { column: string; descending: boolean };

export type Arrangement = { filter: string; sort?: Sort };

type Compare = (a: number, b: number) => number;

/** A column of numbers is ordered by value to the last digit, any other as people read it. Empty cells come first. */
function comparerOf(rows: readonly Row[], column: string): Compare {
  const texts = rows.map((row) => row.get(column) ?? '');
  const textAt = (index: number): string => texts[index] ?? '';
  if (!texts.every((text) => text === '' || isDigits(text))) {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    return (a, b) => compare(textAt(a), textAt(b));
  }
  const numbers = texts.map((text) => (text === '' ? -Number.MAX_VALUE : Number(text)));
  return (a, b) =>
    (numbers[a] ?? 0) - (numbers[b] ?? 0) || (texts[a] === texts[b] ? 0 : compareDigits(textAt(a), textAt(b)));
}

/** The numbers of the rows that hold the filter's text in any cell, in the order asked for. */
export function arrange(rows: readonly Row[], { filter, sort }: Arrangement): Uint32Array {
  const wanted = filter.trim().toLowerCase();
  const holdsText = (index: number): boolean =>
    [...(rows[index]?.values() ?? [])].some((text) => text?.toLowerCase().includes(wanted));
  const order = wanted === '' ? [...rows.keys()] : [...rows.keys()].filter(holdsText);
  if (sort) {
    const compare = comparerOf(rows, sort.column);
    order.sort(sort.descending ? (a, b) => compare(b, a) : compare);
  }
  return Uint32Array.from(order);
}
