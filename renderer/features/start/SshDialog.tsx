import { Stack, TextField, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Target } from '../../../shared/api/host.ts';
import { STOCK_FOLDER } from '../../../shared/api/ssh.ts';
import { t } from './messages.ts';
import { TargetDialog, type TargetFormProps } from './TargetDialog.tsx';
import { unlessBlank, useTextFields } from './useTextFields.ts';

/** The parts of `[USER@]HOST[:PORT]`, each empty where it is left out. */
function partsOf(address: string): { user: string; host: string; port: string } {
  const [, user = '', host = '', port = ''] =
    /^(?:ssh:\/\/)?(?:(.*)@)?(.*?)(?::(\d+))?\/?$/s.exec(address.trim()) ?? [];
  return { user, host, port };
}

export function SshDialog({ initial, error, onClose }: TargetFormProps<'ssh'>): ReactNode {
  const isKnown = initial.address !== '';
  const [auth, setAuth] = useState(initial.auth);
  const [texts, field] = useTextFields({
    ...partsOf(initial.address),
    password: '',
    keyFile: initial.keyFile ?? '',
    passphrase: '',
    folder: initial.folder ?? '',
    login: initial.login ?? '',
  });
  // A whole address pasted as the host wins over the fields beside it.
  const pasted = partsOf(texts.host);
  const [host, user, port] = [pasted.host, pasted.user || texts.user.trim(), pasted.port || texts.port.trim()];
  const isPortBad = port !== '' && !(/^\d+$/.test(port) && Number(port) >= 1 && Number(port) <= 65_535);
  const secret = { password: texts.password, key: texts.passphrase, agent: '' }[auth] || undefined;
  const keyFile = auth === 'key' ? unlessBlank(texts.keyFile) : undefined;
  const target: Target = {
    kind: 'ssh',
    address: `${user && `${user}@`}${host}${port && `:${port}`}`,
    folder: unlessBlank(texts.folder),
    login: unlessBlank(texts.login),
    auth,
    keyFile,
    secret,
  };
  const isComplete = host && !isPortBad && { password: secret, key: keyFile, agent: true }[auth];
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
        <TextField
          label={t('port')}
          placeholder="22"
          error={isPortBad}
          helperText={isPortBad && t('badPort')}
          sx={{ flex: '0 0 104px' }}
          {...field('port')}
        />
        <TextField label={t('sshUser')} placeholder="root" sx={{ flex: '0 0 160px' }} {...field('user')} />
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
