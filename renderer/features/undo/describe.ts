import type { Changes, RowValues } from '../../../shared/writes/changes.ts';
import { t } from './messages.ts';
import { tableWord } from './shopWords.ts';

export const KINDS = ['changed', 'added', 'removed'] as const;
export const FILE_KINDS = ['written', 'removed'] as const;

export type Kind = (typeof KINDS)[number];

const VALUE_CHARACTERS = 160;
const CONTEXT_CHARACTERS = 30;

function describeCounts<Counted extends Kind | 'written'>(
  counts: Record<Counted, number>,
  kinds: readonly Counted[],
): string {
  return kinds.flatMap((kind) => (counts[kind] > 0 ? t(kind, { count: counts[kind] }) : [])).join(', ');
}

/** One line, such as "Products: 3 changed; Files: 1 written". Empty where nothing changed. */
export function describeChanges({ tables, files, unrecorded }: Changes): string {
  return [
    ...tables.map((table) => [tableWord(table.table), describeCounts(table, KINDS)]),
    [t('files'), describeCounts(files, FILE_KINDS)],
    [t('unrecordedShort'), unrecorded?.join(', ')],
  ]
    .flatMap(([name, counts]) => (counts ? `${name}: ${counts}` : []))
    .join('; ');
}

export function describeKey(key: RowValues): string {
  const entries = Object.entries(key);
  return entries.length === 1 && 'id' in key
    ? t('number', { id: key.id ?? '' })
    : entries.map((pair) => pair.join(' ')).join(', ');
}

/** A long value, cut so that the place where it parts from `other` is in sight. */
export function excerpt(value: string, other?: string | null): string {
  if (value.length <= VALUE_CHARACTERS) return value;
  let same = 0;
  while (same < value.length && value[same] === other?.[same]) same++;
  const start = value === other ? 0 : Math.max(0, same - CONTEXT_CHARACTERS);
  const end = start + VALUE_CHARACTERS;
  return `${start > 0 ? '…' : ''}${value.slice(start, end)}${end < value.length ? '…' : ''}`;
}
