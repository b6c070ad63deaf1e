import { ChevronDown, ChevronRight, Folder, FolderOpen, Unlink, Wrench } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo } from 'react';
import { findRow } from '../../../../shared/registry/changeSet.ts';
import { ancestorsOf, childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { t as rowText } from '../../../model/draft/messages.ts';
import { shownRegistry, useRegistry } from '../../../model/draft/registry.ts';
import { reveal } from '../../../model/draft/reveal.ts';
import { useViewAs } from '../../../model/people/viewAs.ts';
import { persisted } from '../../../platform/persisted.ts';
import { problemLookup } from '../rows/problems.ts';
import { INDENT, MUTED, type RowContent, RowListView } from '../rows/RowListView.tsx';
import type { RowList } from '../rows/useRowList.tsx';
import { t } from './messages.ts';
import type { TreeRow } from './treeRows.ts';

export const useCatalog = persisted<{ closedIds: number[] }>('catalog', { closedIds: [] });

function setOpen(ids: readonly number[], isOpen: boolean): void {
  const { closedIds } = useCatalog.getState();
  const others = closedIds.filter((id) => !ids.includes(id));
  if (!isOpen || others.length < closedIds.length)
    useCatalog.setState({ closedIds: isOpen ? others : [...others, ...ids] });
}

/** `list` has one id more than `rows` where some commands or fields have lost their parent. */
export function CatalogTree({ list, rows }: { list: RowList; rows: TreeRow[] }): ReactNode {
  const registry = useRegistry();
  const viewAs = useViewAs();
  const problemOf = useMemo(() => problemLookup(registry, 'nodes', registry.nodes), [registry]);
  const { activeId } = list;
  const activeParentId = findRow(registry, 'nodes', activeId ?? 0)?.parentId;

  // Whatever selects or moves a node, it comes into view.
  useEffect(() => {
    const row = activeParentId ? findRow(shownRegistry(), 'nodes', activeId ?? 0) : undefined;
    const above = row ? ancestorsOf(shownRegistry(), { table: 'nodes', row }) : [];
    setOpen(
      above.map((one) => one.row.id),
      true,
    );
  }, [activeId, activeParentId]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const index = rows.findIndex(({ node }) => node.id === activeId);
    const { node, isOpen } = rows[index] ?? {};
    if (!node || event.altKey) return;
    if (event.key === 'Enter' || event.key === 'F2') reveal('nodes', node.id, { focus: true });
    else if (event.key === 'ArrowRight' && isOpen) list.onActivate(rows[index + 1]?.node.id ?? node.id);
    else if (event.key === 'ArrowRight') setOpen([node.id], true);
    else if (event.key === 'ArrowLeft' && isOpen) setOpen([node.id], false);
    else if (event.key === 'ArrowLeft' && node.parentId !== 0) list.onActivate(node.parentId);
    else return;
    event.preventDefault();
  };

  const contentOf = (id: number, index: number): RowContent => {
    const row = rows[index];
    if (!row)
      return {
        name: rowText('orphans'),
        lead: <Unlink size={14} color={MUTED} />,
        'aria-level': 1,
        style: { paddingLeft: 25 },
      };
    const { node, level, isOpen } = row;
    const Chevron = isOpen ? ChevronDown : ChevronRight;
    const Icon = node.folder ? (isOpen ? FolderOpen : Folder) : Wrench;
    const isDenied =
      viewAs && !node.folder && !childrenOf(registry, 'commands', id).some((one) => viewAs.mayCall(one.id));
    const toggle = (): void => setOpen([id], !isOpen);
    return {
      name: node.name || rowText('unnamed'),
      problem: problemOf(id),
      denial: isDenied ? rowText('notForUser', { login: viewAs.user.login }) : undefined,
      'aria-level': level,
      'aria-expanded': isOpen,
      style: { paddingLeft: 6 + (level - 1) * INDENT + (isOpen === undefined ? 19 : 0) },
      onDoubleClick: isOpen === undefined ? () => reveal('nodes', id, { focus: true }) : toggle,
      lead: (
        <>
          {isOpen !== undefined && (
            <Chevron
              size={14}
              color={MUTED}
              style={{ boxSizing: 'content-box', padding: 6, margin: -6 }}
              onDoubleClick={(event) => event.stopPropagation()}
              onClick={(event) => {
                event.stopPropagation();
                toggle();
              }}
            />
          )}
          <Icon size={14} color={node.folder ? MUTED : 'var(--mui-palette-primary-main)'} />
        </>
      ),
    };
  };

  return <RowListView list={list} kind="tree" label={t('catalog')} contentOf={contentOf} onKeyDown={onKeyDown} />;
}
