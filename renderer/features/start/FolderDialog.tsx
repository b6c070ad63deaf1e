import { Box, Button, Checkbox, FormControlLabel, FormHelperText, Stack, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Target } from '../../../shared/api/host.ts';
import { pickFolder } from '../../model/hostState.ts';
import { hostKind } from '../../platform/api.ts';
import { notifyError } from '../../platform/notify.tsx';
import { t } from './messages.ts';
import { TargetDialog, type TargetFormProps } from './TargetDialog.tsx';
import { useConnection } from './useConnection.tsx';
import { unlessBlank, useTextFields } from './useTextFields.ts';

export function FolderDialog({ initial, error, onClose }: TargetFormProps<'folder'>): ReactNode {
  const saved = initial.overrides;
  const [isOverridden, setOverridden] = useState(saved !== undefined);
  const [texts, field, setText] = useTextFields({ folder: initial.folder, login: initial.login ?? '' });
  const { connection: overrides, isPortBad, fields } = useConnection(saved, saved && 'password');
  const target: Target = {
    kind: 'folder',
    folder: texts.folder,
    login: unlessBlank(texts.login),
    ...(isOverridden && { overrides }),
  };
  const browse = (): Promise<void> =>
    pickFolder({}).then((folder) => setText('folder', folder ?? texts.folder), notifyError);
  return (
    <TargetDialog
      title={t('folder')}
      target={unlessBlank(texts.folder) && !(isOverridden && isPortBad) ? target : null}
      hasSecret={isOverridden && overrides.password !== undefined}
      error={error}
      onClose={onClose}
    >
      <Stack direction="row" sx={{ gap: 1, alignItems: 'center' }}>
        <TextField label={t('folderField')} helperText={t('folderFieldHint')} autoFocus={!saved} {...field('folder')} />
        {hostKind === 'desktop' && (
          <Button variant="outlined" onClick={browse}>
            {t('browse')}
          </Button>
        )}
      </Stack>
      <TextField label={t('actAs')} helperText={t('actAsHint')} {...field('login')} />
      <Box>
        <FormControlLabel
          label={t('override')}
          control={<Checkbox checked={isOverridden} onChange={(_event, checked) => setOverridden(checked)} />}
        />
        <FormHelperText>{t('overrideHint')}</FormHelperText>
      </Box>
      {isOverridden && fields}
    </TargetDialog>
  );
}
