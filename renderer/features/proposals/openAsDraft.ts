import { mapValues, memoize } from 'es-toolkit';
import { type AnyRow, type ChangeSet, changeOf } from '../../../shared/registry/changeSet.ts';
import { withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { editRows } from '../../model/draft/draft.ts';
import { newRowId } from '../../model/draft/rowEdits.ts';
import { navigate } from '../../model/navigation.ts';
import { openModule } from '../../model/units/openModule.ts';
import { editFile, useUnsaved } from '../../model/units/unsaved.ts';
import { notify } from '../../platform/notify.tsx';
import { t } from './messages.ts';

/** Puts a proposal's rows into the person's draft, and its files among their unsaved code. */
export function openAsDraft({ rows, files }: ChangeSet): void {
  const taken = files.find(({ name }) => name in useUnsaved.getState().files);
  if (taken) return void notify(t('hasUnsaved', { name: taken.name }), { tone: 'warning' });
  // Every proposal numbers its new rows from -1.
  const draftId = memoize((_id: number) => newRowId());
  const renumbered = (row: AnyRow | null): AnyRow | null =>
    row &&
    (mapValues(row, (value, key) =>
      /^id$|Id$/.test(String(key)) && Number(value) < 0 ? draftId(Number(value)) : value,
    ) as AnyRow);
  if (rows.length > 0)
    editRows(
      t('draftStep'),
      rows.map(({ table, before, after }) => changeOf(table, before, renumbered(after))),
    );
  for (const { name, before, after } of files)
    if (after !== null) editFile(name, withPlainLineEnds(after), before && withPlainLineEnds(before));
  const module = files.find(({ name, after }) => name.endsWith('.php') && after !== null);
  if (module) openModule(module.name);
  else navigate({ screen: 'tools' });
  notify(t('draftOpened'));
}
