import { Alert, Box, Button, Checkbox, FormControlLabel, Stack, TextField, Typography } from '@mui/material';
import { ArrowUpRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isLibrary, type Manifest } from '../../../../shared/units/manifest.ts';
import { loadedWith, manifestStateOf, publishedAliases } from '../../../../shared/units/unit.ts';
import { useChecked } from '../../../model/units/checked.ts';
import { openModule } from '../../../model/units/openModule.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { CodeEditor } from '../../../ui/monaco/CodeEditor.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { withManifestChanges } from '../editUnit.ts';
import { t } from '../messages.ts';
import type { OpenFile } from '../useFile.ts';

type IncludesProps = { unit: string; includes: string[]; readOnly: boolean; onChange(includes: string[]): void };

function Includes({ unit, includes, readOnly, onChange }: IncludesProps): ReactNode {
  const units = useChecked((state) => state.units);
  const offered = [...units.keys()].filter((name) => isLibrary(name) && name !== unit);
  const loaded = new Set(includes.flatMap((name) => loadedWith(name, units)));
  const names = [...new Set([...offered, ...includes])].sort();
  return (
    <Box component="fieldset" sx={{ m: 0, p: 0, border: 0, minWidth: 0 }}>
      <Typography component="legend" variant="caption" sx={{ p: 0, mb: 0.5, fontWeight: 500, color: 'text.secondary' }}>
        {t('includes')}
      </Typography>
      {names.length === 0 && <Typography color="text.secondary">{t('noLibraries')}</Typography>}
      {names.map((name) => {
        const library = units.get(name);
        const isIncluded = includes.includes(name);
        const about = [!isIncluded && loaded.has(name) && t('loadedAnyway'), library?.manifest.description];
        const label = (
          <>
            <Box component="span" sx={mono}>
              {name} <b>{library && publishedAliases(library).join(', ')}</b>
            </Box>
            <Typography
              variant="caption"
              noWrap
              sx={{ display: 'block', color: library ? 'text.secondary' : 'error.main' }}
            >
              {library ? about.filter(Boolean).join(' · ') : t('libraryAbsent')}
            </Typography>
          </>
        );
        return (
          <Stack key={name} direction="row" sx={{ py: 0.5, alignItems: 'center' }}>
            <FormControlLabel
              label={label}
              disabled={readOnly}
              control={<Checkbox checked={isIncluded} />}
              onChange={() => onChange(isIncluded ? includes.filter((other) => other !== name) : [...includes, name])}
              slotProps={{ typography: { sx: { minWidth: 0 } } }}
              sx={{ flex: 1, minWidth: 0 }}
            />
            <IconAction icon={ArrowUpRight} label={t('openFile', { file: name })} onClick={() => openModule(name)} />
          </Stack>
        );
      })}
    </Box>
  );
}

/** The manifest as a form. One that is not whole JSON is shown as text, to be repaired. */
export function ManifestForm({ unit, file, readOnly }: { unit: string; file: OpenFile; readOnly: boolean }): ReactNode {
  const { text = null, saved = null } = file;
  const { manifest, manifestProblem } = manifestStateOf(unit, text);
  // The text stays until the person leaves it, rather than vanish on the keystroke that repairs it.
  const [isRepairing, setRepairing] = useState(false);
  if (manifestProblem && !isRepairing) setRepairing(true);
  const change = (changes: Partial<Manifest>): void => file.edit(withManifestChanges(unit, text, saved, changes));
  if (isRepairing) {
    const leave = !manifestProblem && (
      <Button color="inherit" onClick={() => setRepairing(false)}>
        {t('showForm')}
      </Button>
    );
    return (
      <>
        <Alert severity={manifestProblem ? 'warning' : 'success'} action={leave} sx={{ flex: 'none', borderRadius: 0 }}>
          {t(manifestProblem ? 'repairManifest' : 'manifestRepaired')}
        </Alert>
        <CodeEditor value={text ?? ''} onChange={file.edit} language="json" label={file.name} readOnly={readOnly} />
      </>
    );
  }
  return (
    <Stack sx={{ p: 2, gap: 2, overflow: 'auto', '& > *': { maxWidth: 680 } }}>
      <TextField
        multiline
        label={t('description')}
        helperText={t('descriptionHint')}
        value={manifest.description}
        onChange={(event) => change({ description: event.target.value })}
        slotProps={{ htmlInput: { readOnly } }}
      />
      {isLibrary(unit) && (
        <TextField
          label={t('alias')}
          helperText={t('aliasHint')}
          value={manifest.parameters}
          onChange={(event) => change({ parameters: event.target.value })}
          slotProps={{ htmlInput: { readOnly, spellCheck: false, sx: mono } }}
        />
      )}
      <Includes
        unit={unit}
        includes={manifest.includes}
        readOnly={readOnly}
        onChange={(includes) => change({ includes })}
      />
      <Typography variant="caption" sx={{ color: 'text.secondary' }}>
        {t('otherKeysKept', { file: file.name })}
      </Typography>
    </Stack>
  );
}
