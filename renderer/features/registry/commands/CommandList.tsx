import { Box, ListItemButton, Typography } from '@mui/material';
import { Ellipsis, Info, Plus } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { byId } from '../../../../shared/registry/changeSet.ts';
import type { CatalogNode, Command } from '../../../../shared/registry/registry.ts';
import { useActions } from '../../../model/actions.ts';
import { t as rowText } from '../../../model/draft/messages.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { ORPHANS, reveal } from '../../../model/draft/reveal.ts';
import { canHold } from '../../../model/draft/rowEdits.ts';
import { navigate, useNavigation } from '../../../model/navigation.ts';
import { useViewAs } from '../../../model/people/viewAs.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { addCommand } from '../rows/addRows.ts';
import { problemLookup } from '../rows/problems.ts';
import { type RowContent, RowListView } from '../rows/RowListView.tsx';
import { useRowList } from '../rows/useRowList.tsx';
import { SectionTitle } from './cardParts.tsx';
import { t } from './messages.ts';

type Props = { node: CatalogNode | undefined; commands: readonly Command[]; hasOrphanFields: boolean };

export function CommandList({ node, commands, hasOrphanFields }: Props): ReactNode {
  const registry = useRegistry();
  const isReadOnly = useReadOnlyReason() !== null;
  const viewAs = useViewAs();
  const toolId = node?.id ?? ORPHANS;
  const list = useRowList({
    table: 'commands',
    ids: [...commands.map(({ id }) => id), ...(hasOrphanFields ? [ORPHANS] : [])],
    parentId: toolId,
    activeId: useNavigation((state) => state.commandId),
    onActivate: (commandId) => navigate({ commandId }),
  });
  const adding = {
    label: rowText('newCommand'),
    icon: Plus,
    disabled: isReadOnly || !canHold(registry, toolId, 'commands', []),
  };
  useActions([{ id: 'commands.new', ...adding, run: () => addCommand(toolId) }]);

  const problemOf = problemLookup(registry, 'commands', commands);
  const contentOf = (id: number): RowContent => {
    const command = byId(commands).get(id);
    if (!command) return { name: t('orphanFields') };
    const denial = viewAs?.mayCall(id) === false ? rowText('notForUser', { login: viewAs.user.login }) : undefined;
    const onDoubleClick = (): void => reveal('commands', id, { focus: true });
    return { name: command.name || rowText('unnamed'), problem: problemOf(id), denial, style: mono, onDoubleClick };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (list.activeId !== null && ['Enter', 'F2'].includes(event.key))
      reveal('commands', list.activeId, { focus: true });
  };
  const showsTool = !list.ids.includes(list.activeId ?? Number.NaN);

  return (
    <>
      {node && (
        <ListItemButton
          selected={showsTool}
          aria-current={showsTool}
          onClick={() => navigate({ commandId: null })}
          sx={{ flex: 'none', m: 0.5, mt: 1, px: 0.75, py: 0.5, gap: 0.75, borderRadius: '5px' }}
        >
          <Info size={14} />
          <Typography noWrap>{t(node.folder ? 'aboutFolder' : 'aboutTool')}</Typography>
        </ListItemButton>
      )}
      <Box sx={{ pl: 1.25, pr: 0.5 }}>
        <SectionTitle title={t('commands')}>
          <IconAction {...adding} onClick={() => addCommand(toolId)} />
          <IconAction icon={Ellipsis} label={t('commandActions')} disabled={isReadOnly} onClick={list.openMenu} />
        </SectionTitle>
      </Box>
      {list.ids.length > 0 ? (
        <RowListView
          key={toolId}
          list={list}
          kind="listbox"
          label={t('commands')}
          contentOf={contentOf}
          onKeyDown={onKeyDown}
        />
      ) : (
        <>
          <Typography sx={{ px: 1.25, color: 'text.secondary' }}>{t('noCommands')}</Typography>
          {list.overlays}
        </>
      )}
    </>
  );
}
