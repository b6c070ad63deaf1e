import { Box, Button, Paper, Stack, Tab, Tabs, TextField, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { requestToken, signIn } from '../../platform/api.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import logo from '../../ui/logo.svg';
import { t } from './messages.ts';

type Way = 'password' | 'key';

/** `reason` says why an earlier sign-in has ended. */
export function SignInScreen({ reason }: { reason?: Error }): ReactNode {
  const [way, setWay] = useState<Way>('password');
  const [login, setLogin] = useState('');
  const [password, setPassword] = useState('');
  const [key, setKey] = useState('');
  const entry = useMutation({
    mutationFn: async () => signIn(way === 'key' ? key : await requestToken(login, password)),
    meta: { showsError: true },
  });

  return (
    <Box component="main" sx={{ minHeight: '100vh', p: 2, pt: '16vh', bgcolor: 'background.chrome' }}>
      <Stack sx={{ alignItems: 'center', mb: 2.5 }}>
        <img src={logo} alt="" width={40} height={40} />
        <Typography variant="h5" component="h1" sx={{ mt: 1.5 }}>
          {t('title')}
        </Typography>
        <Typography sx={{ color: 'text.secondary' }}>{location.host}</Typography>
      </Stack>
      <Paper variant="outlined" sx={{ maxWidth: 360, mx: 'auto' }}>
        <Tabs
          value={way}
          variant="fullWidth"
          aria-label={t('way')}
          sx={{ borderBottom: 1, borderColor: 'divider' }}
          onChange={(_event, chosen: Way) => {
            setWay(chosen);
            entry.reset();
          }}
        >
          <Tab value="password" label={t('password')} />
          <Tab value="key" label={t('key')} />
        </Tabs>
        <Stack
          component="form"
          sx={{ p: 2.5, gap: 2 }}
          onSubmit={(event) => {
            event.preventDefault();
            if (!entry.isPending) entry.mutate();
          }}
        >
          {way === 'password' ? (
            <>
              <TextField
                label={t('login')}
                value={login}
                autoFocus
                autoComplete="username"
                slotProps={{ htmlInput: { required: true, autoCapitalize: 'none', spellCheck: false } }}
                onChange={(event) => setLogin(event.target.value)}
              />
              <TextField
                label={t('password')}
                type="password"
                value={password}
                autoComplete="current-password"
                helperText={t('passwordHint')}
                onChange={(event) => setPassword(event.target.value)}
              />
            </>
          ) : (
            <TextField
              label={t('key')}
              type="password"
              value={key}
              autoFocus
              autoComplete="off"
              helperText={t('keyHint')}
              slotProps={{ htmlInput: { required: true } }}
              onChange={(event) => setKey(event.target.value)}
            />
          )}
          <ErrorNotice error={entry.isIdle ? reason : entry.error} />
          <Button type="submit" variant="contained" loading={entry.isPending || entry.isSuccess}>
            {t('submit')}
          </Button>
        </Stack>
      </Paper>
    </Box>
  );
}
