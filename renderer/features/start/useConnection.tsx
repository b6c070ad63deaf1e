import { Box, Checkbox, FormControlLabel, Stack, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { type ConnectionOverrides, connectionOverrides } from '../../../shared/store/settings.ts';
import { t } from './messages.ts';
import { unlessBlank, useTextFields } from './useTextFields.ts';

type Connection = { connection: ConnectionOverrides; isPortBad: boolean; fields: ReactNode };

/** The fields of a database connection, and what they hold. */
export function useConnection(saved: ConnectionOverrides | undefined, focus?: 'host' | 'password'): Connection {
  const [tls, setTls] = useState(saved?.tls ?? false);
  const [texts, field] = useTextFields({
    host: saved?.socket ?? saved?.host ?? '',
    port: String(saved?.port ?? ''),
    database: saved?.database ?? '',
    user: saved?.user ?? '',
    password: '',
    authority: saved?.tlsAuthority ?? '',
  });
  const connection: ConnectionOverrides = {
    [texts.host.trim().startsWith('/') ? 'socket' : 'host']: unlessBlank(texts.host),
    port: unlessBlank(texts.port) === undefined ? undefined : Number(texts.port),
    database: unlessBlank(texts.database),
    user: unlessBlank(texts.user),
    password: texts.password || undefined,
    tls: tls || undefined,
    tlsAuthority: tls ? unlessBlank(texts.authority) : undefined,
  };
  const isPortBad = !connectionOverrides.shape.port.safeParse(connection.port).success;
  const fields = (
    <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 1.5 }}>
      <Stack direction="row" spacing={1.5}>
        <TextField label={t('host')} placeholder="127.0.0.1" autoFocus={focus === 'host'} {...field('host')} />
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
        autoFocus={focus === 'password'}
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
  );
  return { connection, isPortBad, fields };
}
