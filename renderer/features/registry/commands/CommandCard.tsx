import type { ReactNode } from 'react';
import { findRow } from '../../../../shared/registry/changeSet.ts';
import type { Command } from '../../../../shared/registry/registry.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { Card } from '../../../model/draft/Card.tsx';
import { useRegistry, useSavedRegistry, useShownRegistry } from '../../../model/draft/registry.ts';
import { CommandGrants } from '../../access/CommandGrants.tsx';
import { commandText } from './agentText.ts';
import { AgentReads, SectionTitle, ValueField } from './cardParts.tsx';
import { FieldsGrid } from './FieldsGrid.tsx';
import { t } from './messages.ts';

export function CommandCard({ command }: { command: Command }): ReactNode {
  const { id } = command;
  const registry = useRegistry();
  const savedName = findRow(useSavedRegistry(), 'commands', id)?.name;
  const isRenamed = savedName !== undefined && savedName.toLowerCase() !== command.name.toLowerCase();
  const count = childrenOf(registry, 'fields', id).length;
  const reading = {
    when: t('readsOnOpening'),
    read: commandText(registry, command),
    shown: count > 0 ? t('wholeCommand', { count }) : t('wholeDescription'),
  };
  return (
    <Card of={{ table: 'commands', row: command }}>
      <ValueField
        table="commands"
        row={command}
        name="name"
        label={t('commandName')}
        isCode
        helperText={isRenamed && t('renameFunction', { name: savedName })}
      />
      <ValueField
        table="commands"
        row={command}
        name="descr"
        label={t('commandDescription')}
        placeholder={t('commandDescriptionHint')}
        multiline
        minRows={2}
        maxRows={10}
      />
      <AgentReads readings={[reading]} />
      <FieldsGrid commandId={id} fields={childrenOf(useShownRegistry(), 'fields', id)} />
      {findRow(registry, 'commands', id) && (
        <div>
          <SectionTitle title={t('whoMayCall')} />
          <CommandGrants commandId={id} />
        </div>
      )}
    </Card>
  );
}
