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
import { saveSettings, settingsQuery } from './queries.ts';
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

function SettingsForm({ saved }: { saved: HostOutput<'host.settings'> }): ReactNode {
  const { needsAfterWrite } = useSession().store;
  const [afterWrite, setAfterWrite] = useState(saved.afterWrite ?? '');
  const [liveFolder, setLiveFolder] = useState(saved.liveFolder);
  const [seconds, setSeconds] = useState(String(saved.timeLimitSeconds));
  const [megabytes, setMegabytes] = useState(String(saved.memoryLimitMb));
  const settings = {
    // A store that turns caching on later must still be asked.
    afterWrite: afterWrite.trim() || (needsAfterWrite || saved.afterWrite !== null ? '' : null),
    liveFolder,
    timeLimitSeconds: Number(seconds),
    memoryLimitMb: Number(megabytes),
  };
  const save = useMutation({
    mutationFn: () => saveSettings(settings),
    meta: { showsError: true },
    async onSuccess() {
      await invalidate(sessionQuery, unitsQueries);
      close();
      notify(t('saved'));
    },
  });
  const actions = (
    <>
      <Button variant="outlined" onClick={close}>
        {needsAfterWrite ? t('later') : common('cancel')}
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
      <Typography color="textSecondary">{t('scope')}</Typography>
      {needsAfterWrite && <Alert severity="warning">{t('cachingOn')}</Alert>}
      <TextField
        autoFocus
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
      {saved.isHostOverridden && (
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
  const { data, error } = useQuery(settingsQuery);
  if (data) return <SettingsForm saved={data} />;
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
