import { Circle, CircleAlert, Lock, type LucideIcon, Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeKey, type RowChange, rowKey, tableRow } from '../../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../../shared/registry/registry.ts';
import { parentIn } from '../../../../shared/registry/registryEdits.ts';
import type { RegistryTable } from '../../../../shared/registry/tables.ts';
import { useDraftChanges } from '../../../model/draft/draft.ts';
import { rememberLast, useShownRegistry } from '../../../model/draft/registry.ts';
import { t } from './messages.ts';

/** `inside`: the row is as saved, but something under it is not. */
export type Mark = 'added' | 'changed' | 'deleted' | 'inside';

const marksOf = rememberLast((registry: Registry, changes: RowChange[]): ReadonlyMap<string, Mark> => {
  const marks = new Map<string, Mark>(
    changes.map((change) => [changeKey(change), !change.before ? 'added' : change.after ? 'changed' : 'deleted']),
  );
  for (const hidden of changes.flatMap(({ replaced }) => replaced ?? [])) marks.set(changeKey(hidden), 'deleted');
  for (const change of changes) {
    // A parent that is marked has its own ancestors seen to.
    let up = parentIn(registry, tableRow(change.replaced?.find((one) => one.before) ?? change));
    for (; up && !marks.has(rowKey(up.table, up.row.id)); up = parentIn(registry, up))
      marks.set(rowKey(up.table, up.row.id), 'inside');
  }
  return marks;
});

/** How each row differs from the saved registry. */
export function useMarks(): (table: RegistryTable, id: number) => Mark | undefined {
  const marks = marksOf(useShownRegistry(), useDraftChanges());
  return (table, id) => marks.get(rowKey(table, id));
}

const LOOKS: Record<Mark | 'problem' | 'denied', [icon: LucideIcon, color: string]> = {
  added: [Plus, 'success-main'],
  changed: [Pencil, 'warning-main'],
  deleted: [Minus, 'error-main'],
  inside: [Circle, 'warning-main'],
  problem: [CircleAlert, 'error-main'],
  denied: [Lock, 'text-disabled'],
};

type Props = { mark: Mark; label?: undefined } | { mark: 'problem' | 'denied'; label: string };

export function MarkIcon(props: Props): ReactNode {
  const [Icon, tone] = LOOKS[props.mark];
  const label = props.label === undefined ? t(props.mark) : props.label;
  const color = `var(--mui-palette-${tone})`;
  const dot = props.mark === 'inside' && { fill: color, style: { padding: 3.5 } };
  return (
    <Icon size={13} strokeWidth={2.25} color={color} role="img" aria-label={label} {...dot}>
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
