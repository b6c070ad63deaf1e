import { Alert, Autocomplete, Button, TextField, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { WrittenFolder } from '../../../shared/archive/toolFolder.ts';
import { type CatalogNode, isTool } from '../../../shared/registry/registry.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { pickFolder } from '../../model/hostState.ts';
import { hostKind } from '../../platform/api.ts';
import { common } from '../../platform/common.ts';
import { notifyError } from '../../platform/notify.tsx';
import { persisted } from '../../platform/persisted.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { t } from './messages.ts';
import { openFolder, useHasUnsavedEdits } from './state.ts';
import { folderAt, isPickedByBrowser, pickBrowserFolder } from './toolFolder.ts';
import { Warnings } from './Warnings.tsx';

const useLastFolder = persisted<{ path: string; units: string[] }>('backup-folder', { path: '', units: [] });

function PathField({ path, onChange }: { path: string; onChange(path: string): void }): ReactNode {
  const browse = async (): Promise<void> => onChange((await pickFolder({})) ?? path);
  const endAdornment = hostKind === 'desktop' && (
    <Button sx={{ flex: 'none' }} onClick={() => browse().catch(notifyError)}>
      {t('browse')}
    </Button>
  );
  return (
    <TextField
      autoFocus
      label={t('folder')}
      helperText={t('folderHint')}
      value={path}
      onChange={(event) => onChange(event.target.value)}
      slotProps={{ input: { endAdornment } }}
    />
  );
}

export function CompareFolderDialog({ onClose }: { onClose(): void }): ReactNode {
  const [path, setPath] = useState(useLastFolder.getState().path);
  const open = useMutation({
    meta: { showsError: true },
    async mutationFn(typed: string) {
      const folder = folderAt(typed.trim());
      // A wrong path is answered here, where it can be corrected.
      await folder.read();
      useLastFolder.setState({ path });
      onClose();
      openFolder(folder);
    },
  });
  return (
    <FormDialog
      title={t('compareFolderTitle')}
      submit={{ children: t('compare'), loading: open.isPending, disabled: !path.trim() }}
      outcome={<ErrorNotice error={open.variables === path ? open.error : null} />}
      onSubmit={() => open.mutate(path)}
      onClose={onClose}
    >
      <PathField path={path} onChange={setPath} />
    </FormDialog>
  );
}

type ExportProps = { onExported(written: WrittenFolder): void; onClose(): void };

export function ExportFolderDialog({ onExported, onClose }: ExportProps): ReactNode {
  const [{ path, units }, setChoice] = useState(useLastFolder.getState());
  const tools = useQuery(registryQuery).data?.nodes.filter(isTool) ?? [];
  const chosen = tools.filter(({ unit }) => units.includes(unit));
  const unitsOf = (nodes: readonly CatalogNode[]): string[] => nodes.map(({ unit }) => unit);
  const hasUnsaved = useHasUnsavedEdits();
  const run = useMutation({
    meta: { showsError: true },
    async mutationFn() {
      const folder = isPickedByBrowser ? await pickBrowserFolder('readwrite') : folderAt(path.trim());
      if (!folder) return;
      onExported(await folder.export(unitsOf(chosen)));
      useLastFolder.setState({ path, units });
      onClose();
    },
  });
  const choose = (choice: { path: string; units: string[] }): void => {
    if (run.isError) run.reset();
    setChoice(choice);
  };
  const submit = isPickedByBrowser
    ? { children: t('chooseFolder') }
    : { children: t('export'), disabled: !path.trim() };
  return (
    <FormDialog
      title={t('exportFolderTitle')}
      submit={{ ...submit, loading: run.isPending }}
      outcome={<ErrorNotice error={run.error} />}
      onSubmit={run.mutate}
      onClose={onClose}
    >
      <Typography sx={{ color: 'text.secondary' }}>{t('exportFolderHint')}</Typography>
      {!isPickedByBrowser && <PathField path={path} onChange={(typed) => choose({ path: typed, units })} />}
      <Autocomplete
        multiple
        autoHighlight
        options={tools}
        value={chosen}
        getOptionKey={({ id }) => id}
        getOptionLabel={({ name, unit }) => name || unit}
        onChange={(_event, nodes) => choose({ path, units: unitsOf(nodes) })}
        noOptionsText={t('noTools')}
        openText={t('tools')}
        closeText={common('close')}
        clearText={t('allTools')}
        renderInput={(params) => (
          <TextField {...params} label={t('tools')} placeholder={chosen.length === 0 ? t('allTools') : undefined} />
        )}
      />
      {hasUnsaved && <Alert severity="warning">{t('unsavedFolder')}</Alert>}
    </FormDialog>
  );
}

/** In a small window the result would come up below the fold. */
function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'start' });
}

export function ExportedFolder({ result, onClose }: { result: WrittenFolder; onClose(): void }): ReactNode {
  const { folder, tools, partial, written, removed, warnings } = result;
  return (
    <>
      <Alert
        ref={bringIntoView}
        role="status"
        onClose={onClose}
        closeText={common('close')}
        sx={{ overflowWrap: 'anywhere' }}
      >
        {t('exportedFolder', { folder, tools, written: written.length, removed: removed.length })}{' '}
        {partial && t('exportedPartial')}
      </Alert>
      <Warnings warnings={warnings} />
    </>
  );
}
