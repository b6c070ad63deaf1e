import { Button, TextField, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { IssuedKey } from '../../../shared/api/keys.ts';
import { common } from '../../platform/common.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { agentClients } from './agentClients.ts';
import { useChoices } from './choices.ts';
import { EmployeePicker } from './EmployeePicker.tsx';
import { t } from './messages.ts';
import { issueKey, keysQuery } from './queries.ts';

type Props = { login: string; onIssued(key: IssuedKey): void; onClose(): void };

export function IssueKeyDialog({ login: suggested, onIssued, onClose }: Props): ReactNode {
  const [login, setLogin] = useState(suggested);
  const [name, setName] = useState(agentClients[useChoices.getState().clientId].name);
  const issuing = useMutation({
    mutationFn: () => issueKey({ login, name }),
    onSuccess(key) {
      onIssued(key);
      void invalidate(keysQuery);
    },
    gcTime: 0,
    meta: { showsError: true },
  });

  if (issuing.data) {
    const done = (
      <Button key="done" type="submit" variant="contained" autoFocus>
        {t('done')}
      </Button>
    );
    return (
      <FormDialog title={t('issuedTitle', { login })} actions={done} onSubmit={onClose} onClose={onClose}>
        <Typography>{t('shownOnce')}</Typography>
        <CodeBlock text={issuing.data.secret} label={t('key')} />
      </FormDialog>
    );
  }
  const actions = (
    <>
      <Button variant="outlined" onClick={onClose}>
        {common('cancel')}
      </Button>
      <Button type="submit" variant="contained" loading={issuing.isPending} disabled={name.trim() === ''}>
        {t('issueNow')}
      </Button>
    </>
  );
  return (
    <FormDialog title={t('issue')} actions={actions} onSubmit={() => issuing.mutate()} onClose={onClose}>
      <EmployeePicker login={login} onChange={setLogin} />
      <TextField
        label={t('keyName')}
        value={name}
        autoFocus
        helperText={t('keyNameHint')}
        slotProps={{ htmlInput: { maxLength: 100 } }}
        onChange={(event) => setName(event.target.value)}
      />
      <ErrorNotice error={issuing.error} />
    </FormDialog>
  );
}
