import { CircleAlert, Dot, type LucideIcon, Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  changeKey,
  findRow,
  PARENTS,
  parentOf,
  type RegistryTable,
  type RowChange,
  rowKey,
} from '../../shared/changeSet.ts';
import type { Registry } from '../../shared/registry.ts';
import { useDraftChanges } from '../draft/draft.ts';
import { rememberLast, useShownRegistry } from '../draft/registry.ts';
import { t } from './messages.ts';

/** `inside`: the row is as saved, but something under it is not. */
export type Mark = 'added' | 'changed' | 'deleted' | 'inside';

const marksOf = rememberLast((registry: Registry, changes: RowChange[]): ReadonlyMap<string, Mark> => {
  const marks = new Map<string, Mark>(
    changes.map((change) => [changeKey(change), !change.before ? 'added' : change.after ? 'changed' : 'deleted']),
  );
  for (const change of changes) {
    let table: RegistryTable = change.table;
    for (let row = findRow(registry, table, (change.after ?? change.before)?.id ?? 0); row; ) {
      const parentId = parentOf(table, row);
      table = PARENTS[table].table;
      // A parent that is marked has its own ancestors seen to.
      if (marks.has(rowKey(table, parentId))) break;
      row = findRow(registry, table, parentId);
      if (row) marks.set(rowKey(table, parentId), 'inside');
    }
  }
  return marks;
});

/** How each row differs from the saved registry. */
export function useMarks(): (table: RegistryTable, id: number) => Mark | undefined {
  const marks = marksOf(useShownRegistry(), useDraftChanges());
  return (table, id) => marks.get(rowKey(table, id));
}

const LOOKS: Record<Mark | 'problem', [icon: LucideIcon, color: string]> = {
  added: [Plus, 'success'],
  changed: [Pencil, 'warning'],
  deleted: [Minus, 'error'],
  inside: [Dot, 'warning'],
  problem: [CircleAlert, 'error'],
};

export function MarkIcon({ mark, label = t(mark) }: { mark: Mark | 'problem'; label?: string }): ReactNode {
  const [Icon, color] = LOOKS[mark];
  return (
    <Icon
      size={13}
      strokeWidth={mark === 'inside' ? 7 : 2.25}
      color={`var(--mui-palette-${color}-main)`}
      role="img"
      aria-label={label}
    >
      <title>{label}</title>
    </Icon>
  );
}

/** Styles for a name's `data-mark` attribute. */
export const markStyles = {
  '& [data-mark="added"]': { color: 'var(--mui-palette-success-main)' },
  '& [data-mark="changed"]': { color: 'var(--mui-palette-warning-main)' },
  '& [data-mark="deleted"]': { color: 'var(--mui-palette-text-secondary)', textDecoration: 'line-through' },
} as const;
