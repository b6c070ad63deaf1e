import { sum } from 'es-toolkit';
import { remembered } from '../../../shared/util/remembered.ts';

const BUDGET_BYTES = 32 * 1024 * 1024;

/** About the memory that plain data holds. A view of bytes holds all of its buffer. */
function sizeOf(value: unknown, counted: Set<ArrayBufferLike>): number {
  if (typeof value === 'string') return value.length * 2;
  if (typeof value !== 'object' || value === null) return 8;
  if (!ArrayBuffer.isView(value)) return sum(Object.values(value).map((inner) => sizeOf(inner, counted)));
  if (counted.has(value.buffer)) return 0;
  counted.add(value.buffer);
  return value.buffer.byteLength;
}

const sizeOfItem = remembered((item: object): number => sizeOf(item, new Set()));

/** The first item whatever its size, and as many of the next as fit into the budget with it. */
export function withinBudget<Item extends object>(items: readonly Item[]): Item[] {
  let total = 0;
  return items.filter((item, index) => {
    total += sizeOfItem(item);
    return index === 0 || total <= BUDGET_BYTES;
  });
}
