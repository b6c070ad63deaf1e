import {
  Alert,
  Box,
  Button,
  Checkbox,
  FormControlLabel,
  FormHelperText,
  Stack,
  TextField,
  Typography,
} from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { HostOutput } from '../../../shared/api/host.ts';
import type { StorefrontStatus } from '../../../shared/api/storefront.ts';
import { storeSettings } from '../../../shared/store/settings.ts';
import { unitsQueries } from '../../model/queryGroups.ts';
import { sessionQuery, useSession } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { notify } from '../../platform/notify.tsx';
import { invalidate } from '../../platform/queryClient.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { mono } from '../../ui/theme/theme.ts';
import { t } from './messages.ts';
import { saveSettings, setStorefront, settingsQuery, storefrontQuery } from './queries.ts';
import { useStoreSettingsDialog } from './storeSettings.ts';

function close(): void {
  useStoreSettingsDialog.setState({ isOpen: false });
}

type LimitProps = {
  name: 'timeLimitSeconds' | 'memoryLimitMb';
  label: string;
  value: string;
  onChange(text: string): void;
};

function LimitField({ name, label, value, onChange }: LimitProps): ReactNode {
  const schema = storeSettings.shape[name].unwrap();
  return (
    <TextField
      fullWidth
      label={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      error={!schema.safeParse(Number(value)).success}
      helperText={t('range', { min: schema.minValue || 1, max: schema.maxValue ?? '' })}
    />
  );
}

/** `saved` is absent over a server, which keeps its own limits. */
type FormProps = { storefront: StorefrontStatus; saved?: HostOutput<'host.settings'> };

function SettingsForm({ storefront, saved }: FormProps): ReactNode {
  const initial = saved ?? storeSettings.parse({});
  const [address, setAddress] = useState(storefront.setting);
  const [afterWrite, setAfterWrite] = useState(initial.afterWrite ?? '');
  const [liveFolder, setLiveFolder] = useState(initial.liveFolder);
  const [seconds, setSeconds] = useState(String(initial.timeLimitSeconds));
  const [megabytes, setMegabytes] = useState(String(initial.memoryLimitMb));
  const settings = {
    afterWrite: afterWrite.trim(),
    liveFolder,
    timeLimitSeconds: Number(seconds),
    memoryLimitMb: Number(megabytes),
  };
  const save = useMutation({
    async mutationFn() {
      if (saved) await saveSettings(settings);
      return address.trim() === storefront.setting ? null : (await setStorefront({ setting: address })).problem;
    },
    meta: { showsError: true },
    async onSuccess(problem) {
      await invalidate(sessionQuery, unitsQueries, storefrontQuery);
      // The form stays, to say why the new address does not work.
      if (problem) return;
      close();
      notify(t('saved'));
    },
  });
  const actions = (
    <>
      <Button variant="outlined" onClick={close}>
        {storefront.problem === 'noAddress' ? t('later') : common('cancel')}
      </Button>
      <Button
        type="submit"
        variant="contained"
        loading={save.isPending}
        disabled={!storeSettings.safeParse(settings).success}
      >
        {common('save')}
      </Button>
    </>
  );
  return (
    <FormDialog
      title={t('title')}
      actions={actions}
      outcome={<ErrorNotice error={save.error} />}
      onSubmit={save.mutate}
      onClose={close}
    >
      {storefront.problem && <Alert severity="warning">{t(storefront.problem)}</Alert>}
      <TextField
        autoFocus
        label={t('address')}
        helperText={t('addressHint')}
        placeholder={storefront.address ?? 'https://shop.example.com'}
        value={address}
        onChange={(event) => setAddress(event.target.value)}
        slotProps={{ htmlInput: { spellCheck: false, maxLength: 400 } }}
      />
      {saved && (
        <>
          <Typography color="textSecondary">{t('scope')}</Typography>
          <TextField
            label={t('afterWrite')}
            helperText={t('afterWriteHint')}
            value={afterWrite}
            onChange={(event) => setAfterWrite(event.target.value)}
            slotProps={{ input: { sx: mono }, htmlInput: { spellCheck: false, maxLength: 4000 } }}
          />
          <Stack direction="row" spacing={2}>
            <LimitField name="timeLimitSeconds" label={t('timeLimit')} value={seconds} onChange={setSeconds} />
            <LimitField name="memoryLimitMb" label={t('memoryLimit')} value={megabytes} onChange={setMegabytes} />
          </Stack>
        </>
      )}
      {saved?.isHostOverridden && (
        <Box>
          <FormControlLabel
            label={t('liveFolder')}
            control={<Checkbox checked={liveFolder} onChange={(_event, checked) => setLiveFolder(checked)} />}
          />
          <FormHelperText>{t('liveFolderHint')}</FormHelperText>
        </Box>
      )}
    </FormDialog>
  );
}

export function StoreSettingsDialog(): ReactNode {
  const { isDirect } = useSession();
  const settings = useQuery({ ...settingsQuery, enabled: isDirect });
  const storefront = useQuery(storefrontQuery);
  if (storefront.data && (settings.data || !isDirect)) {
    return <SettingsForm storefront={storefront.data} saved={settings.data} />;
  }
  const error = settings.error ?? storefront.error;
  if (!error) return null;
  return (
    <FormDialog
      title={t('title')}
      actions={<Button type="submit">{common('close')}</Button>}
      onSubmit={close}
      onClose={close}
    >
      <ErrorNotice error={error} />
    </FormDialog>
  );
}
