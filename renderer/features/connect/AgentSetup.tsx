import { Alert, Button, MenuItem, Stack, TextField, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { type AgentRoute, agentLaunch } from '../../../shared/api/agentLaunch.ts';
import type { HostOutput, Launcher } from '../../../shared/api/host.ts';
import { useSession } from '../../model/session.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { type AgentClientId, agentClients, serverNameFor } from './agentClients.ts';
import { ConnectionCheck } from './ConnectionCheck.tsx';
import { useChoices } from './choices.ts';
import { EmployeePicker } from './EmployeePicker.tsx';
import { t } from './messages.ts';
import { ReachWarning } from './ReachWarning.tsx';

type Who = { login: string; key: string };

type Props = {
  installation: HostOutput<'host.launcher'> | null;
  who: Who;
  onWhoChange(who: Who): void;
  onIssue(): void;
};

const ON_PATH: Launcher = { command: 'toolroom', args: [], env: {} };
const BLANKS = { url: 'https://SERVER-ADDRESS', key: 'PERSONAL-KEY' };

function Step({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack component="section" sx={{ gap: 1.25 }}>
      <Typography variant="subtitle2" component="h2">
        {title}
      </Typography>
      {children}
    </Stack>
  );
}

export function AgentSetup({ installation, who, onWhoChange, onIssue }: Props): ReactNode {
  const { store, isDirect } = useSession();
  const { clientId, isElsewhere, serverUrl } = useChoices();
  const client = agentClients[clientId];
  const ownLauncher = isElsewhere ? null : installation;
  const url = isDirect ? serverUrl.trim() : (installation?.place ?? new URL('.', location.href).href);
  const route: AgentRoute =
    isDirect && ownLauncher ? { kind: 'direct', login: who.login } : { kind: 'server', url, key: who.key.trim() };
  const shown = route.kind === 'direct' ? route : { ...route, url: url || BLANKS.url, key: route.key || BLANKS.key };
  const launch = agentLaunch(ownLauncher ?? ON_PATH, installation?.place ?? '', shown);

  return (
    <Stack sx={{ maxWidth: 820, gap: 2.5 }}>
      <Step title={t('stepWho')}>
        <Stack direction="row" sx={{ gap: 1.5 }}>
          <EmployeePicker login={who.login} onChange={(login) => onWhoChange({ login, key: '' })} />
          <TextField
            select
            label={t('client')}
            value={clientId}
            sx={{ width: 170 }}
            onChange={(event) => useChoices.setState({ clientId: event.target.value as AgentClientId })}
          >
            {Object.entries(agentClients).map(([id, { name }]) => (
              <MenuItem key={id} value={id}>
                {name}
              </MenuItem>
            ))}
          </TextField>
          {installation && (
            <TextField
              select
              label={t('runsOn')}
              value={isElsewhere ? 'elsewhere' : 'here'}
              sx={{ width: 190 }}
              onChange={(event) => useChoices.setState({ isElsewhere: event.target.value === 'elsewhere' })}
            >
              <MenuItem value="here">{t('here')}</MenuItem>
              <MenuItem value="elsewhere">{t('elsewhere')}</MenuItem>
            </TextField>
          )}
        </Stack>
        {route.kind === 'server' && (
          <Stack direction="row" sx={{ gap: 1.5, alignItems: 'flex-end' }}>
            {isDirect && (
              <TextField
                label={t('serverUrl')}
                value={serverUrl}
                placeholder="https://tools.example.com"
                sx={{ flex: 1 }}
                onChange={(event) => useChoices.setState({ serverUrl: event.target.value })}
              />
            )}
            <TextField
              label={t('key')}
              value={who.key}
              placeholder={t('keyPlaceholder')}
              autoComplete="off"
              sx={{ flex: 1 }}
              slotProps={{ htmlInput: { spellCheck: false } }}
              onChange={(event) => onWhoChange({ ...who, key: event.target.value })}
            />
            <Button variant="outlined" disabled={!store.hasState} onClick={onIssue}>
              {t('issue')}
            </Button>
          </Stack>
        )}
        <ReachWarning login={who.login} />
        {route.kind === 'direct' && installation?.isOverridden && <Alert severity="warning">{t('overridden')}</Alert>}
      </Step>

      <Step title={t('stepCopy', { file: client.file })}>
        <CodeBlock text={client.write(serverNameFor(store.database), launch)} label={t('configuration')} />
        <Typography variant="caption" sx={{ color: 'text.secondary' }}>
          {t(route.kind === 'direct' ? 'directNote' : 'serverNote')} {ownLauncher ? '' : t('pathNote')}{' '}
          {t('restartNote', { client: client.name })}
        </Typography>
      </Step>

      <Step title={t('stepCheck')}>
        <ConnectionCheck key={JSON.stringify(route)} route={route} />
      </Step>
    </Stack>
  );
}
