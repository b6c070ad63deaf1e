import { Box, Button, Checkbox, FormControlLabel, FormHelperText, Stack, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Target } from '../../../shared/api/host.ts';
import { type ConnectionOverrides, connectionOverrides } from '../../../shared/store/settings.ts';
import { pickFolder } from '../../model/hostState.ts';
import { hostKind } from '../../platform/api.ts';
import { notifyError } from '../../platform/notify.tsx';
import { t } from './messages.ts';
import { TargetDialog, type TargetFormProps } from './TargetDialog.tsx';
import { unlessBlank, useTextFields } from './useTextFields.ts';

export function FolderDialog({ initial, error, onClose }: TargetFormProps<'folder'>): ReactNode {
  const saved = initial.overrides;
  const [isOverridden, setOverridden] = useState(saved !== undefined);
  const [tls, setTls] = useState(saved?.tls ?? false);
  const [texts, field, setText] = useTextFields({
    folder: initial.folder,
    login: initial.login ?? '',
    host: saved?.socket ?? saved?.host ?? '',
    port: String(saved?.port ?? ''),
    database: saved?.database ?? '',
    user: saved?.user ?? '',
    password: '',
    authority: saved?.tlsAuthority ?? '',
  });
  const overrides: ConnectionOverrides = {
    [texts.host.trim().startsWith('/') ? 'socket' : 'host']: unlessBlank(texts.host),
    port: unlessBlank(texts.port) === undefined ? undefined : Number(texts.port),
    database: unlessBlank(texts.database),
    user: unlessBlank(texts.user),
    password: texts.password || undefined,
    tls: tls || undefined,
    tlsAuthority: tls ? unlessBlank(texts.authority) : undefined,
  };
  const isPortBad = isOverridden && !connectionOverrides.shape.port.safeParse(overrides.port).success;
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
      target={unlessBlank(texts.folder) && !isPortBad ? target : null}
      hasSecret={isOverridden && texts.password !== ''}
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
      {isOverridden && (
        <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 1.5 }}>
          <Stack direction="row" spacing={1.5}>
            <TextField label={t('host')} placeholder="127.0.0.1:3306" {...field('host')} />
            <TextField
              label={t('port')}
              error={isPortBad}
              helperText={isPortBad && t('badPort')}
              sx={{ width: 130 }}
              {...field('port')}
            />
          </Stack>
          <TextField label={t('database')} {...field('database')} />
          <TextField label={t('user')} {...field('user')} />
          <TextField
            label={t('databasePassword')}
            type="password"
            autoFocus={saved !== undefined}
            {...field('password')}
          />
          <FormControlLabel
            label={t('tls')}
            control={<Checkbox checked={tls} onChange={(_event, checked) => setTls(checked)} />}
          />
          {tls && (
            <TextField
              label={t('authority')}
              helperText={t('authorityHint')}
              multiline
              rows={2}
              sx={{ gridColumn: '1 / -1' }}
              {...field('authority')}
            />
          )}
        </Box>
      )}
    </TargetDialog>
  );
}
