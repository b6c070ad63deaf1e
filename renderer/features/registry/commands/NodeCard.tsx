import { Box, Checkbox, FormControlLabel } from '@mui/material';
import { type ReactNode, useId } from 'react';
import { summaryOf } from '../../../../shared/call/agentView.ts';
import { findRow } from '../../../../shared/registry/changeSet.ts';
import { addressOf, type CatalogNode } from '../../../../shared/registry/registry.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';
import { Card } from '../../../model/draft/Card.tsx';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useRegistry, useSavedRegistry } from '../../../model/draft/registry.ts';
import { useUnitNames } from '../../../model/units/queries.ts';
import { useUnsavedCode } from '../../../model/units/unsaved.ts';
import { unitFor } from '../rows/addRows.ts';
import { editValues } from '../rows/editValues.ts';
import { commandText } from './agentText.ts';
import { AgentReads, type Reading, ValueField } from './cardParts.tsx';
import { t } from './messages.ts';

function ToolReadings({ node }: { node: CatalogNode }): ReactNode {
  const registry = useRegistry();
  const commands = childrenOf(registry, 'commands', node.id);
  const summary = summaryOf(node.descr);
  const readings: Reading[] = [
    { when: t('readsInList'), read: summary, shown: summary || t('readsNothing') },
    {
      when: t('readsOnOpening'),
      read: node.descr + commands.map((command) => commandText(registry, command)).join(),
      shown: commands.length > 0 ? t('wholeTool', { count: commands.length }) : t('wholeDescription'),
    },
  ];
  return <AgentReads readings={readings} />;
}

function UnitField({ node }: { node: CatalogNode }): ReactNode {
  const names = useUnitNames();
  const taken = new Set(useRegistry().nodes.map(({ unit }) => unit));
  const listId = useId();
  const address = t('address', { address: addressOf(node.unit) });
  const helperText =
    names?.includes(node.unit) === false ? (
      <>
        {address}{' '}
        <Box component="span" sx={{ color: 'warning.main' }}>
          {t('moduleAbsent')}
        </Box>
      </>
    ) : (
      address
    );
  return (
    <>
      <ValueField
        table="nodes"
        row={node}
        name="unit"
        label={t('module')}
        isCode
        list={listId}
        helperText={helperText}
      />
      <datalist id={listId}>{names?.map((name) => !taken.has(name) && <option key={name} value={name} />)}</datalist>
    </>
  );
}

export function NodeCard({ node }: { node: CatalogNode }): ReactNode {
  const { id, folder } = node;
  const registry = useRegistry();
  const savedUnit = findRow(useSavedRegistry(), 'nodes', id)?.unit as string | undefined;
  const unitNames = useUnitNames();
  const unsavedCode = useUnsavedCode();
  const isFixed = useReadOnlyReason() !== null || !findRow(registry, 'nodes', id);
  const rename = (name: string): void => {
    // A new tool's module is named after it, until the person names it or has written some of it.
    const hasCode = unitNames?.includes(node.unit) || node.unit in unsavedCode;
    const follows = id < 0 && !hasCode && node.unit === unitFor(node.name, id);
    editValues('nodes', id, follows ? { name, unit: unitFor(name, id) } : { name });
  };
  const setFolder = (isFolder: boolean): void =>
    editValues('nodes', id, { folder: isFolder, unit: isFolder ? '' : savedUnit || unitFor(node.name, id) });
  return (
    <Card of={{ table: 'nodes', row: node }}>
      <ValueField
        table="nodes"
        row={node}
        name="name"
        label={t(folder ? 'folderName' : 'toolName')}
        onChange={rename}
      />
      {!folder && <UnitField node={node} />}
      <ValueField
        table="nodes"
        row={node}
        name="descr"
        label={t(folder ? 'folderDescription' : 'toolDescription')}
        placeholder={folder ? undefined : t('toolDescriptionHint')}
        helperText={folder && t('folderHint')}
        multiline
        minRows={3}
        maxRows={14}
      />
      {!folder && <ToolReadings node={node} />}
      {(folder || childrenOf(registry, 'commands', id).length === 0) && (
        <FormControlLabel
          label={t('isFolder')}
          disabled={isFixed}
          control={<Checkbox checked={folder} onChange={(_event, checked) => setFolder(checked)} />}
        />
      )}
    </Card>
  );
}
