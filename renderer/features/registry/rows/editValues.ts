import { type AnyRow, changeOf, findRow, rowKey } from '../../../../shared/registry/changeSet.ts';
import type { RegistryTable, RowOf } from '../../../../shared/registry/tables.ts';
import { withLineEndsOf, withPlainLineEnds } from '../../../../shared/units/unitText.ts';
import { editRows } from '../../../model/draft/draft.ts';
import { t } from '../../../model/draft/messages.ts';
import { currentRegistry, savedRegistry } from '../../../model/draft/registry.ts';

/** Sets values of one row in the draft. */
export function editValues<Table extends RegistryTable>(table: Table, id: number, values: Partial<RowOf<Table>>): void {
  const row = findRow(currentRegistry(), table, id);
  if (!row) return;
  const edited = { ...row, ...values } as AnyRow;
  // A text area gives plain line ends, whatever the store has.
  const saved = findRow(savedRegistry(), table, id)?.descr;
  if ('descr' in values && typeof saved === 'string') {
    const typed = String(values.descr);
    edited.descr = typed === withPlainLineEnds(saved) ? saved : withLineEndsOf(saved, typed);
  }
  const place = `${rowKey(table, id)} ${Object.keys(values)}`;
  editRows(t('stepEdit', { name: row.name ?? '' }), [changeOf(table, row, edited)], place);
}
