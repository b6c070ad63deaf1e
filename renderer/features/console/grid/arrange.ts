import { compareDigits, isDigits } from '../../../../shared/util/exactJson.ts';
import type { Row } from './tableRows.ts';

export type Sort = { column: string; descending: boolean };

export type Arrangement = { filter: string; sort?: Sort };

type Compare = (a: number, b: number) => number;

/** Empty cells come first, then numbers by value to the last digit, then texts as people read them. */
function comparerOf(rows: readonly Row[], column: string): Compare {
  const texts = rows.map((row) => row.get(column) ?? '');
  const textAt = (index: number): string => texts[index] ?? '';
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const numbers = texts.map((text) => (text === '' ? -Number.MAX_VALUE : isDigits(text) ? Number(text) : undefined));
  return (a, b) => {
    const [one, other] = [numbers[a], numbers[b]];
    if (one === undefined) return other === undefined ? compare(textAt(a), textAt(b)) : 1;
    if (other === undefined) return -1;
    return one - other || (texts[a] === texts[b] ? 0 : compareDigits(textAt(a), textAt(b)));
  };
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
