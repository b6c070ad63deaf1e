import { changeOf, findRow } from '../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { valuesOf } from '../../../shared/registry/tables.ts';
import { editRows, newRowId } from '../../model/draft/draft.ts';
import { currentRegistry, shownRegistry } from '../../model/draft/registry.ts';
import { reveal } from '../../model/draft/reveal.ts';
import { nameSource, placeAfter, placeRows } from '../../model/draft/rowEdits.ts';
import { t as rowText } from '../catalog/rows/messages.ts';
import { t } from './messages.ts';

/** Inside the selected folder, or after the selected section. One made `inside` a section starts with its rights. */
export function addSection(selectedId: number | null, { folder = false, inside = false } = {}): void {
  const registry = shownRegistry();
  const selected = findRow(currentRegistry(), 'sections', selectedId ?? 0);
  const place =
    selected && !selected.folder && !inside
      ? placeAfter(registry, 'sections', selected)
      : { parentId: selected?.id ?? 0 };
  const label = folder ? rowText('newFolder') : t('newSection');
  const name = nameSource(childrenOf(registry, 'sections', place.parentId).map((one) => one.name))(label, ' ');
  const id = newRowId();
  const rights = inside ? childrenOf(currentRegistry(), 'sectionRights', place.parentId) : [];
  editRows(label, [
    ...placeRows(registry, 'sections', [{ ...valuesOf('sections', { name, folder }), id }], place),
    ...rights.map((right) => changeOf('sectionRights', null, { ...right, id: newRowId(), sectionId: id })),
  ]);
  reveal('sections', id, { focus: true });
}
