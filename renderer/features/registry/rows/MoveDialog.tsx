import { type ReactNode, useMemo } from 'react';
import type { AnyRow } from '../../../../shared/registry/changeSet.ts';
import { isTree, TABLES } from '../../../../shared/registry/tables.ts';
import { t } from '../../../model/draft/messages.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { reveal } from '../../../model/draft/reveal.ts';
import { choicesOf } from '../../../model/draft/rowChoices.ts';
import { canHold, type OrderedTable } from '../../../model/draft/rowEdits.ts';
import type { Choice } from '../../../ui/choices.ts';
import { QuickPick } from '../../../ui/QuickPick.tsx';
import { moveRows } from './rowActions.ts';

type Props = { table: OrderedTable; rows: AnyRow[]; onClose(): void };

/** The keyboard's way to drag rows onto another parent. */
export function MoveDialog({ table, rows, onClose }: Props): ReactNode {
  const registry = useRegistry();
  const choices = useMemo((): Choice[] => {
    const moveTo = (parentId: number): void => {
      moveRows(table, rows, { parentId });
      if (rows[0]) reveal(table, rows[0].id);
    };
    const isTarget = (parent: AnyRow): boolean =>
      (!isTree(table) || parent.folder === true) && canHold(registry, parent.id, table, rows);
    const parents = choicesOf(registry, TABLES[table].parent.table as OrderedTable, moveTo, isTarget);
    return isTree(table) ? [{ key: 'top', label: t('topLevel'), run: () => moveTo(0) }, ...parents] : parents;
  }, [registry, table, rows]);
  return <QuickPick label={t(`moveTo_${table}`)} choices={choices} onClose={onClose} />;
}
