import { Ellipsis, Folder, FolderPlus, Library, Plus, Unlink } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { findRow } from '../../../shared/registry/changeSet.ts';
import { ancestorsOf } from '../../../shared/registry/registryEdits.ts';
import { t as rowText } from '../../model/draft/messages.ts';
import { useReadOnlyReason } from '../../model/draft/readOnly.ts';
import { useRegistry, useShownRegistry } from '../../model/draft/registry.ts';
import { ORPHANS, useSelection } from '../../model/draft/reveal.ts';
import { IconAction } from '../../ui/IconAction.tsx';
import { Pane } from '../../ui/Pane.tsx';
import { problemLookup } from '../registry/rows/problems.ts';
import { INDENT, MUTED, type RowContent, RowListView } from '../registry/rows/RowListView.tsx';
import { useRowList } from '../registry/rows/useRowList.tsx';
import { addSection } from './addSection.ts';
import { t } from './messages.ts';

export function SectionTree({ activeId, hasOrphans }: { activeId: number | null; hasOrphans: boolean }): ReactNode {
  const shown = useShownRegistry();
  const registry = useRegistry();
  const isReadOnly = useReadOnlyReason() !== null;
  const problemOf = useMemo(() => problemLookup(registry, 'sections', registry.sections ?? []), [registry]);
  const list = useRowList({
    table: 'sections',
    ids: [...(shown.sections ?? []).map(({ id }) => id), ...(hasOrphans ? [ORPHANS] : [])],
    parentId: 0,
    activeId,
    onActivate: (sectionId) => useSelection.setState({ sectionId }),
  });
  const contentOf = (id: number): RowContent => {
    const row = findRow(shown, 'sections', id);
    if (!row) return { name: t('leftBehind'), lead: <Unlink size={14} color={MUTED} />, 'aria-level': 1 };
    const depth = ancestorsOf(shown, { table: 'sections', row }).length;
    return {
      name: row.name || rowText('unnamed'),
      problem: problemOf(id),
      'aria-level': depth + 1,
      style: { paddingLeft: 6 + depth * INDENT },
      lead: row.folder ? (
        <Folder size={14} color={MUTED} />
      ) : (
        <Library size={14} color="var(--mui-palette-primary-main)" />
      ),
    };
  };
  const actions = (
    <>
      <IconAction icon={Plus} label={t('newSection')} disabled={isReadOnly} onClick={() => addSection(activeId)} />
      <IconAction
        icon={FolderPlus}
        label={rowText('newFolder')}
        disabled={isReadOnly}
        onClick={() => addSection(activeId, true)}
      />
      <IconAction icon={Ellipsis} label={t('sectionActions')} disabled={isReadOnly} onClick={list.openMenu} />
    </>
  );
  return (
    <Pane title={t('sections')} actions={actions}>
      {list.ids.length > 0 ? (
        <RowListView list={list} kind="tree" label={t('sections')} contentOf={contentOf} />
      ) : (
        list.overlays
      )}
    </Pane>
  );
}
