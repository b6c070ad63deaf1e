import { Stack, TextField, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Target } from '../../../shared/api/host.ts';
import { t } from './messages.ts';
import { TargetDialog, type TargetFormProps } from './TargetDialog.tsx';
import { useTextFields } from './useTextFields.ts';

export function ServerDialog({ initial, error, onClose }: TargetFormProps<'server'>): ReactNode {
  const isKnown = initial.url !== '';
  const [usesKey, setUsesKey] = useState(isKnown && !initial.login);
  const [texts, field] = useTextFields({ url: initial.url, login: initial.login ?? '', password: '', key: '' });
  const target: Target = usesKey
    ? { kind: 'server', url: texts.url, secret: texts.key }
    : { kind: 'server', url: texts.url, login: texts.login.trim(), secret: texts.password };
  const isComplete = texts.url.trim() && (usesKey ? texts.key : texts.login).trim();
  return (
    <TargetDialog title={t('server')} target={isComplete ? target : null} hasSecret error={error} onClose={onClose}>
      <TextField label={t('address')} placeholder="https://tools.example.com" autoFocus={!isKnown} {...field('url')} />
      <ToggleButtonGroup
        exclusive
        aria-label={t('signInWith')}
        value={usesKey}
        onChange={(_event, next: boolean | null) => setUsesKey(next ?? usesKey)}
      >
        <ToggleButton value={false}>{t('withPassword')}</ToggleButton>
        <ToggleButton value={true}>{t('key')}</ToggleButton>
      </ToggleButtonGroup>
      {usesKey ? (
        <TextField label={t('key')} helperText={t('keyHint')} type="password" autoFocus={isKnown} {...field('key')} />
      ) : (
        <Stack direction="row" spacing={1.5}>
          <TextField label={t('login')} {...field('login')} />
          <TextField label={t('password')} type="password" autoFocus={isKnown} {...field('password')} />
        </Stack>
      )}
    </TargetDialog>
  );
}
