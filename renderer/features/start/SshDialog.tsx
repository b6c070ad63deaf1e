import { Stack, TextField, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Target } from '../../../shared/api/host.ts';
import { STOCK_FOLDER } from '../../../shared/api/ssh.ts';
import { t } from './messages.ts';
import { TargetDialog, type TargetFormProps } from './TargetDialog.tsx';
import { unlessBlank, useTextFields } from './useTextFields.ts';

export function SshDialog({ initial, error, onClose }: TargetFormProps<'ssh'>): ReactNode {
  const isKnown = initial.address !== '';
  const at = initial.address.lastIndexOf('@');
  const [auth, setAuth] = useState(initial.auth);
  const [texts, field] = useTextFields({
    host: initial.address.slice(at + 1),
    user: initial.address.slice(0, Math.max(at, 0)),
    password: '',
    keyFile: initial.keyFile ?? '',
    passphrase: '',
    folder: initial.folder ?? '',
    login: initial.login ?? '',
  });
  const [host, user] = [texts.host.trim(), texts.user.trim()];
  const secret = { password: texts.password, key: texts.passphrase, agent: '' }[auth] || undefined;
  const keyFile = auth === 'key' ? unlessBlank(texts.keyFile) : undefined;
  const target: Target = {
    kind: 'ssh',
    address: user && !host.includes('@') ? `${user}@${host}` : host,
    folder: unlessBlank(texts.folder),
    login: unlessBlank(texts.login),
    auth,
    keyFile,
    secret,
  };
  const isComplete = host && { password: secret, key: keyFile, agent: true }[auth];
  return (
    <TargetDialog
      title={t('ssh')}
      target={isComplete ? target : null}
      hasSecret={secret !== undefined}
      error={error}
      onClose={onClose}
    >
      <Stack direction="row" spacing={1.5}>
        <TextField label={t('host')} placeholder="shop.example.com" autoFocus={!isKnown} {...field('host')} />
        <TextField label={t('sshUser')} placeholder="root" {...field('user')} />
      </Stack>
      <ToggleButtonGroup
        exclusive
        aria-label={t('signInWith')}
        value={auth}
        onChange={(_event, next: typeof auth | null) => setAuth(next ?? auth)}
      >
        <ToggleButton value="password">{t('password')}</ToggleButton>
        <ToggleButton value="key">{t('keyFile')}</ToggleButton>
        <ToggleButton value="agent">{t('sshAgent')}</ToggleButton>
      </ToggleButtonGroup>
      {auth === 'password' && (
        <TextField label={t('password')} type="password" autoFocus={isKnown} {...field('password')} />
      )}
      {auth === 'key' && (
        <Stack direction="row" spacing={1.5}>
          <TextField label={t('keyFile')} placeholder="~/.ssh/id_ed25519" {...field('keyFile')} />
          <TextField label={t('passphrase')} type="password" autoFocus={isKnown} {...field('passphrase')} />
        </Stack>
      )}
      {auth === 'agent' && <Typography color="textSecondary">{t('sshAgentHint')}</Typography>}
      <Stack direction="row" spacing={1.5}>
        <TextField label={t('folderField')} placeholder={STOCK_FOLDER} {...field('folder')} />
        <TextField label={t('actAs')} placeholder={t('owner')} {...field('login')} />
      </Stack>
    </TargetDialog>
  );
}
