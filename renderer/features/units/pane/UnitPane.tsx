import { Button, Stack, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Save, Undo2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import type { CatalogNode } from '../../../../shared/registry/registry.ts';
import { manifestNameOf } from '../../../../shared/units/manifest.ts';
import { useActions } from '../../../model/actions.ts';
import { useRight, useSession } from '../../../model/session.ts';
import { type UnitView, useUnitView } from '../../../model/units/openModule.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { IconAction } from '../../../ui/IconAction.tsx';
import { shortcutLabel } from '../../../ui/Kbd.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import { lazyView } from '../../../ui/lazyView.tsx';
import { withMonaco } from '../../../ui/monaco/load.ts';
import { t } from '../messages.ts';
import { discardUnit, saveUnit } from '../saveUnit.ts';
import { useFile } from '../useFile.ts';
import { AbsentUnit } from './AbsentUnit.tsx';
import { DiskChange } from './DiskChange.tsx';
import { FileFindings } from './FileFindings.tsx';
import { ManifestForm } from './ManifestForm.tsx';
import { Versions } from './Versions.tsx';

const PhpEditor = lazyView(
  async () => (await withMonaco(() => import('../language/PhpEditor.tsx'))).PhpEditor,
  <Loading />,
);

const VIEWS: readonly UnitView[] = ['code', 'manifest', 'versions'];
const SAVE_KEYS = '$mod+KeyS';

/** One module or library: its code, manifest and versions. */
export function UnitPane({ name, tool }: { name: string; tool: CatalogNode | undefined }): ReactNode {
  const [code, manifest] = [useFile(name), useFile(manifestNameOf(name))];
  const view = useUnitView((state) => state.view);
  const panel = useRef<HTMLDivElement>(null);
  const readOnly = !useRight('saveModules');
  const { isLiveFolder } = useSession().store;
  const isUnsaved = code.isUnsaved || manifest.isUnsaved;
  const outdated = [code, manifest].find((file) => file.isOutdated);
  const draft = `${code.text}${manifest.text}`;
  // The draft is passed only so that a refusal is hidden once the text changes.
  const saving = useMutation({ mutationFn: (_draft: string) => saveUnit(name), meta: { showsError: true } });
  const save = (): unknown => saving.isPending || saving.mutate(draft);
  const refusal = isUnsaved && !outdated && saving.variables === draft ? saving.error : null;
  useActions([
    { id: 'module.save', label: t('saveModule'), icon: Save, shortcut: SAVE_KEYS, disabled: !isUnsaved, run: save },
    { id: 'module.discard', label: t('discard'), icon: Undo2, disabled: !isUnsaved, run: () => discardUnit(name) },
  ]);
  // From inside the pane the key saves the code, even when the registry has unsaved changes too.
  const saveOnKey = (event: KeyboardEvent): void => {
    if (!isUnsaved || event.code !== 'KeyS' || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    save();
  };

  // The button is about to be disabled, and would take the focus with it.
  const saveAndGoOn = (): void => {
    save();
    if (view === 'code') useUnitView.setState({ cursorTarget: { file: name } });
    else panel.current?.focus();
  };

  const body = (): ReactNode => {
    if (view === 'versions') return <Versions files={[code, manifest]} readOnly={readOnly} />;
    const file = view === 'manifest' && code.text !== null ? manifest : code;
    if (file.text === undefined)
      return file.error ? <ErrorNotice error={file.error} onRetry={file.reload} sx={{ m: 1.5 }} /> : <Loading />;
    if (file === manifest) return <ManifestForm unit={name} file={manifest} readOnly={readOnly} />;
    if (file.text === null) return <AbsentUnit name={name} tool={tool} readOnly={readOnly} />;
    return (
      <PhpEditor file={name} tool={tool} value={file.text} base={file.base} onChange={file.edit} readOnly={readOnly} />
    );
  };

  return (
    <Stack
      ref={panel}
      tabIndex={-1}
      role="tabpanel"
      aria-label={name}
      onKeyDown={saveOnKey}
      sx={{ flex: 1, minHeight: 0, outline: 0 }}
    >
      <Stack
        direction="row"
        sx={{
          flex: 'none',
          px: 1,
          py: 0.25,
          gap: 0.75,
          alignItems: 'center',
          borderBottom: 1,
          borderColor: 'divider',
        }}
      >
        <ToggleButtonGroup
          exclusive
          value={view}
          onChange={(_event, next: UnitView | null) => next && useUnitView.setState({ view: next })}
          aria-label={t('views')}
        >
          {VIEWS.map((each) => (
            <ToggleButton key={each} value={each}>
              {t(each)}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
        <Typography
          variant="caption"
          role="status"
          sx={{ flex: 1, lineHeight: 1.1, textAlign: 'right', color: 'text.secondary' }}
        >
          {readOnly ? t('readOnly') : !isLiveFolder ? t('notLive') : saving.isSuccess && !isUnsaved && t('saved')}
        </Typography>
        {isUnsaved && <IconAction icon={Undo2} label={t('discard')} onClick={() => discardUnit(name)} />}
        {!readOnly && (
          <Button
            variant="contained"
            title={shortcutLabel(SAVE_KEYS)}
            disabled={!isUnsaved}
            loading={saving.isPending}
            onClick={saveAndGoOn}
          >
            {t('saveModule')}
          </Button>
        )}
      </Stack>
      {outdated && <DiskChange key={outdated.name} file={outdated} />}
      <ErrorNotice error={refusal} sx={{ borderRadius: 0 }} />
      <Stack sx={{ flex: 1, minHeight: 0 }}>{body()}</Stack>
      {view !== 'versions' && code.text !== null && <FileFindings file={name} />}
    </Stack>
  );
}
