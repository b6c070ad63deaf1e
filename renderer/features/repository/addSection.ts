import { changeOf } from '../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { t as rowText } from '../../model/draft/messages.ts';
import { currentRegistry } from '../../model/draft/registry.ts';
import { newRowId } from '../../model/draft/rowEdits.ts';
import { addRow, freeName, placeForNew } from '../registry/rows/addRows.ts';
import { t } from './messages.ts';

export function addSection(selectedId: number | null, folder = false): void {
  const place = placeForNew('sections', selectedId);
  const label = folder ? rowText('newFolder') : t('newSection');
  addRow(label, 'sections', place, { name: freeName('sections', place.parentId, label, ' '), folder });
}

/** The new section starts with its parent's rights. */
export function addSubsection(parentId: number): void {
  const label = t('newSection');
  const rights = childrenOf(currentRegistry(), 'sectionRights', parentId);
  addRow(label, 'sections', { parentId }, { name: freeName('sections', parentId, label, ' ') }, (sectionId) =>
    rights.map((right) => changeOf('sectionRights', null, { ...right, id: newRowId(), sectionId })),
  );
}
