import { Box, Button, MenuItem, TextField, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { KeyScope } from '../../../shared/api/keys.ts';
import { invalidate } from '../../platform/queryClient.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { agentClients } from './agentClients.ts';
import { type Employee, EmployeePicker } from './EmployeePicker.tsx';
import { t } from './messages.ts';
import { issueKey, keysQuery } from './queries.ts';
import { useSetup } from './state.ts';

type Props = { employee: Employee; onAgentKey(userId: number, secret: string): void; onClose(): void };

const SCOPES: readonly KeyScope[] = ['agent', 'read', 'full'];

export function IssueKeyDialog({ employee: suggested, onAgentKey, onClose }: Props): ReactNode {
  const [employee, setEmployee] = useState(suggested);
  const [name, setName] = useState(agentClients[useSetup.getState().clientId]?.name ?? '');
  const [scope, setScope] = useState<KeyScope>('agent');
  const { id, login } = employee;
  const issuing = useMutation({
    mutationFn: () => issueKey({ login, name, scope }),
    onSuccess({ secret }) {
      // With a person's key, an agent could approve its own calls.
      if (scope !== 'full') onAgentKey(id, secret);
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
  return (
    <FormDialog
      title={t('issue')}
      submit={{ children: t('issueNow'), disabled: name.trim() === '', loading: issuing.isPending }}
      onSubmit={() => issuing.mutate()}
      onClose={onClose}
    >
      <Box sx={{ display: 'flex' }}>
        <EmployeePicker employee={employee} onChange={setEmployee} />
      </Box>
      <TextField
        label={t('keyName')}
        value={name}
        autoFocus
        helperText={t('keyNameHint')}
        slotProps={{ htmlInput: { maxLength: 100 } }}
        onChange={(event) => setName(event.target.value)}
      />
      <TextField
        select
        label={t('scope')}
        value={scope}
        helperText={t(`scopeHint.${scope}`)}
        onChange={(event) => setScope(event.target.value as KeyScope)}
      >
        {SCOPES.map((one) => (
          <MenuItem key={one} value={one}>
            {t(`scope.${one}`)}
          </MenuItem>
        ))}
      </TextField>
      <ErrorNotice error={issuing.error} />
    </FormDialog>
  );
}
