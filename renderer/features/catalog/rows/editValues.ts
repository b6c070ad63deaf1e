import {
  type AnyRow,
  changeOf,
  findRow,
  type RegistryTable,
  type RowOf,
  rowKey,
} from '../../../../shared/registry/changeSet.ts';
import { withoutChanges } from '../../../../shared/registry/conflicts.ts';
import { editRows } from '../../../model/draft/draft.ts';
import { setDraftRows, useDraft } from '../../../model/draft/draftState.ts';
import { currentRegistry, savedRegistry } from '../../../model/draft/registry.ts';
import { t } from './messages.ts';

/** Sets values of one row in the draft. */
export function editValues<Table extends RegistryTable>(table: Table, id: number, values: Partial<RowOf<Table>>): void {
  const row = findRow(currentRegistry(), table, id);
  if (!row) return;
  const edited = { ...row, ...values } as AnyRow;
  const place = `${rowKey(table, id)} ${Object.keys(values)}`;
  editRows(t('stepEdit', { name: row.name ?? '' }), [changeOf(table, row, edited)], place);
}

/** Takes the draft's changes of these rows back. */
export function discardChanges(table: RegistryTable, rows: readonly AnyRow[]): void {
  const targets = rows.map((row) => ({ table, row }));
  setDraftRows(t('discard'), withoutChanges(savedRegistry(), useDraft.getState().rows, targets));
}
