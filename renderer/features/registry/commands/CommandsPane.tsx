import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Plus, Unlink, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { byId } from '../../../../shared/registry/changeSet.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { Card } from '../../../model/draft/Card.tsx';
import { t as rowText } from '../../../model/draft/messages.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { registryQuery, useShownRegistry } from '../../../model/draft/registry.ts';
import { ORPHANS } from '../../../model/draft/reveal.ts';
import { useNavigation } from '../../../model/navigation.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Split } from '../../../ui/Split.tsx';
import { addNode } from '../rows/addRows.ts';
import { orphanCommands, orphanFields } from '../rows/orphans.ts';
import { CommandCard } from './CommandCard.tsx';
import { CommandList } from './CommandList.tsx';
import { FieldsGrid } from './FieldsGrid.tsx';
import { t } from './messages.ts';
import { NodeCard } from './NodeCard.tsx';

function NothingSelected({ isEmpty }: { isEmpty: boolean }): ReactNode {
  const action = useReadOnlyReason() === null && (
    <Button variant={isEmpty ? 'contained' : 'outlined'} startIcon={<Plus />} onClick={() => addNode(false)}>
      {t('addTool')}
    </Button>
  );
  return (
    <EmptyState icon={Wrench} title={t(isEmpty ? 'noTools' : 'chooseTool')} action={action}>
      {t('whatToolIs')}
    </EmptyState>
  );
}

export function CommandsPane(): ReactNode {
  const isLoaded = useQuery(registryQuery).data !== undefined;
  const registry = useShownRegistry();
  const toolId = useNavigation((state) => state.toolId);
  const commandId = useNavigation((state) => state.commandId);
  if (!isLoaded) return null;

  const node = byId(registry.nodes).get(toolId ?? ORPHANS);
  const commands =
    toolId === ORPHANS ? orphanCommands(registry) : node ? childrenOf(registry, 'commands', node.id) : [];
  const orphans = toolId === ORPHANS ? orphanFields(registry) : [];
  if (!node && commands.length + orphans.length === 0) return <NothingSelected isEmpty={registry.nodes.length === 0} />;
  if (node?.folder && commands.length === 0) return <NodeCard key={node.id} node={node} />;

  const command = commands.find(({ id }) => id === commandId);
  const detail = (): ReactNode => {
    if (command) return <CommandCard key={command.id} command={command} />;
    if (node) return <NodeCard key={node.id} node={node} />;
    if (commandId === ORPHANS && orphans.length > 0)
      return (
        <Card>
          <FieldsGrid commandId={ORPHANS} fields={orphans} />
        </Card>
      );
    return (
      <EmptyState icon={Unlink} title={rowText('orphans')}>
        {t('orphansHint')}
      </EmptyState>
    );
  };
  const list = <CommandList node={node} commands={commands} hasOrphanFields={orphans.length > 0} />;
  return (
    <Split
      id="commands"
      panes={[
        { id: 'list', size: 184, min: 130, content: list },
        { id: 'detail', min: 240, content: detail() },
      ]}
    />
  );
}
