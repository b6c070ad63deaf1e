import { InvalidArgumentError } from 'commander';
import { sendsOf, withoutSends } from '../../../shared/web/requests.ts';
import type { Changes } from '../../../shared/writes/changes.ts';

/** Reads the number of something that `listing` shows. */
export function idFrom(listing: string): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
    throw new InvalidArgumentError(`Name it by its number, as "toolroom ${listing}" shows it.`);
  };
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('A port is a number up to 65535.');
}

/** One line of cells. What agents and the store's data hold must not steer the terminal. */
export function lineOf(...cells: unknown[]): string {
  return cells.map((cell) => String(cell ?? '').replace(/[\p{Cc}\p{Cf}]/gu, ' ')).join('\t');
}

export function timeOf(at: number): string {
  return new Date(at).toLocaleString('sv');
}

export function countsOf(changes: Changes): string {
  const { tables, files, unrecorded } = withoutSends(changes);
  const counted = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .flatMap(([kind, count]) => (count > 0 ? `${count} ${kind}` : []))
      .join(', ');
  const fileCounts = counted({ written: files.written, removed: files.removed });
  return [
    ...tables.map(({ table, added, changed, removed }) => `${table}: ${counted({ added, changed, removed })}`),
    ...(fileCounts ? [`files: ${fileCounts}`] : []),
    ...sendsOf(changes).map((send) => `sent ${send}`),
    ...(unrecorded ? [`not recorded: ${unrecorded.join(', ')}`] : []),
  ].join('; ');
}
