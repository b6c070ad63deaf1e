import { Autocomplete, Box, Dialog, type PopperProps, TextField } from '@mui/material';
import { FileCode, FilePlus, Library } from 'lucide-react';
import type { ReactNode } from 'react';
import { UNIT_FILE } from '../../../../shared/registry/registry.ts';
import { isLibrary } from '../../../../shared/units/manifest.ts';
import { useRight } from '../../../model/session.ts';
import { openModule } from '../../../model/units/openModule.ts';
import { useUnitNames } from '../../../model/units/queries.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { t } from '../messages.ts';

const SHOWN_FILES = 100;

/** The list is the dialog's body, so it does not float. */
function InPlace({ children }: PopperProps): ReactNode {
  return children as ReactNode;
}

/** Opens a file of `units/` by a part of its name, libraries first. A new library's name offers to start it. */
export function OpenUnitDialog({ onClose }: { onClose(): void }): ReactNode {
  const names = useUnitNames() ?? [];
  const maySave = useRight('saveModules');
  const matching = (typed: string): string[] => {
    const wanted = typed.trim().toLowerCase();
    const found = names.filter((name) => name.toLowerCase().includes(wanted));
    const fresh = `${wanted.replace(/\.php$/, '')}.php`;
    const isNew =
      maySave && UNIT_FILE.test(fresh) && /_inc(lude)?_\w/.test(fresh) && isLibrary(fresh) && !names.includes(fresh);
    const sorted = [...found.filter(isLibrary), ...found.filter((name) => !isLibrary(name))].slice(0, SHOWN_FILES);
    return isNew ? [...sorted, fresh] : sorted;
  };
  return (
    <Dialog
      open
      fullWidth
      onClose={onClose}
      disableRestoreFocus
      slotProps={{
        paper: { 'aria-label': t('open'), sx: { alignSelf: 'flex-start', mt: 10, p: 1.5, pb: 0 } },
      }}
    >
      <Autocomplete
        open
        autoHighlight
        slots={{ popper: InPlace }}
        slotProps={{ paper: { sx: { mx: -1.5, border: 0, boxShadow: 'none' } } }}
        forcePopupIcon={false}
        options={names}
        value={null}
        filterOptions={(_options, { inputValue }) => matching(inputValue)}
        noOptionsText={t('noSuchFile')}
        onClose={(_event, reason) => reason === 'escape' && onClose()}
        onChange={(_event, name) => {
          onClose();
          if (name) openModule(name);
        }}
        renderInput={(params) => (
          <TextField
            {...params}
            autoFocus
            label={t('open')}
            placeholder={t(maySave ? 'openOrCreateHint' : 'openHint')}
          />
        )}
        renderOption={({ key, ...props }, name) => {
          const exists = names.includes(name);
          const Icon = exists ? (isLibrary(name) ? Library : FileCode) : FilePlus;
          return (
            <Box component="li" key={key} {...props} sx={{ ...mono, gap: 1 }}>
              <Icon size={14} />
              {exists ? name : t('newLibrary', { file: name })}
            </Box>
          );
        }}
      />
    </Dialog>
  );
}
