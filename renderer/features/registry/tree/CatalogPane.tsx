import { useQuery } from '@tanstack/react-query';
import { Ellipsis, FolderPlus, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { t as rowText } from '../../../model/draft/messages.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { registryQuery, useShownRegistry } from '../../../model/draft/registry.ts';
import { ORPHANS, useRevealCount } from '../../../model/draft/reveal.ts';
import { navigate, useNavigation } from '../../../model/navigation.ts';
import { common } from '../../../platform/common.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { Pane } from '../../../ui/Pane.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { addNode } from '../rows/addRows.ts';
import { orphanCommands, orphanFields } from '../rows/orphans.ts';
import { useRowList } from '../rows/useRowList.tsx';
import { CatalogTree, useCatalog } from './CatalogTree.tsx';
import { t } from './messages.ts';
import { treeRows } from './treeRows.ts';

export function CatalogPane(): ReactNode {
  const { data: saved, error, refetch } = useQuery(registryQuery);
  const registry = useShownRegistry();
  const cannotEdit = useReadOnlyReason() !== null || !saved;
  const closedIds = useCatalog((state) => state.closedIds);
  const [filter, setFilter] = useState('');
  const rows = useMemo(() => treeRows(registry, closedIds, filter), [registry, closedIds, filter]);
  const hasOrphans = useMemo(() => orphanCommands(registry).length + orphanFields(registry).length > 0, [registry]);
  const list = useRowList({
    table: 'nodes',
    ids: [...rows.map(({ node }) => node.id), ...(hasOrphans && !filter ? [ORPHANS] : [])],
    parentId: 0,
    activeId: useNavigation((state) => state.toolId),
    onActivate: (toolId) => navigate({ toolId, commandId: null }),
  });
  const revealCount = useRevealCount();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a filter gives way to a row chosen elsewhere, but not while it is typed
  useEffect(() => {
    if (list.activeId !== null && !list.ids.includes(list.activeId)) setFilter('');
  }, [list.activeId, revealCount]);
  const actions = (
    <>
      <IconAction icon={Plus} label={rowText('newTool')} disabled={cannotEdit} onClick={() => addNode(false)} />
      <IconAction icon={FolderPlus} label={rowText('newFolder')} disabled={cannotEdit} onClick={() => addNode(true)} />
      <IconAction icon={Ellipsis} label={t('catalogActions')} disabled={cannotEdit} onClick={list.openMenu} />
    </>
  );
  return (
    <Pane title={t('catalog')} actions={actions}>
      <SearchField value={filter} onChange={setFilter} label={t('filter')} sx={{ m: 1, mb: 0.5, flex: 'none' }} />
      <ErrorNotice error={!saved && error} onRetry={refetch} sx={{ m: 1 }} />
      {!saved && !error && <Loading />}
      {saved && list.ids.length > 0 && <CatalogTree list={list} rows={rows} />}
      {saved && list.ids.length === 0 && (
        <EmptyState title={filter ? common('noMatch') : t('empty')}>
          {t(filter ? 'noMatchHint' : 'emptyHint')}
        </EmptyState>
      )}
    </Pane>
  );
}
