import { Button, TextField, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { RecordLimits as Limits } from '../../../shared/api/undo.ts';
import { useRight } from '../../model/session.ts';
import { common } from '../../platform/common.ts';
import { formatBytes } from '../../platform/format.ts';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { t } from './messages.ts';
import { limitsQuery, setLimits } from './queries.ts';

const MOST = { days: 3650, megabytes: 1_000_000 };

function LimitsDialog({ limits, onClose }: { limits: Limits & { usedMegabytes: number }; onClose(): void }): ReactNode {
  const maySet = useRight('saveRegistry');
  const [typed, setTyped] = useState({ days: String(limits.days), megabytes: String(limits.megabytes) });
  const saving = useMutation({ mutationFn: setLimits, onSuccess: onClose, meta: { showsError: true } });
  return (
    <FormDialog
      title={t('limitsTitle')}
      submit={{ children: common('save'), disabled: !maySet, loading: saving.isPending }}
      outcome={<ErrorNotice error={saving.error} />}
      onSubmit={() => saving.mutate({ days: Number(typed.days), megabytes: Number(typed.megabytes) })}
      onClose={onClose}
    >
      <Typography sx={{ color: 'text.secondary' }}>
        {t('limitsHint', { size: formatBytes(limits.usedMegabytes * 1e6) })}
      </Typography>
      {(['days', 'megabytes'] as const).map((name) => (
        <TextField
          key={name}
          required
          type="number"
          autoFocus={name === 'days'}
          disabled={!maySet}
          label={t(name)}
          value={typed[name]}
          onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
          slotProps={{ htmlInput: { min: 1, max: MOST[name] } }}
        />
      ))}
    </FormDialog>
  );
}

/** How long calls can be undone, and the way to change that. */
export function RecordLimits(): ReactNode {
  const { data: limits, refetch } = useQuery(limitsQuery);
  const [isOpen, setOpen] = useState(false);
  if (!limits) return null;
  return (
    <>
      <Button color="inherit" onClick={() => refetch().then(() => setOpen(true))} sx={{ flex: 'none' }}>
        {t('keptDays', { count: limits.days })}
      </Button>
      {isOpen && <LimitsDialog limits={limits} onClose={() => setOpen(false)} />}
    </>
  );
}
