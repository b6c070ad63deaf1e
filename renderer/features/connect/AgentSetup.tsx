import { Alert, Button, MenuItem, Stack, TextField, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { attempt } from 'es-toolkit';
import type { ReactNode } from 'react';
import { type AgentRoute, agentLaunch, agentRemote } from '../../../shared/api/agentLaunch.ts';
import type { HostOutput, Launcher } from '../../../shared/api/host.ts';
import { serverAddress } from '../../../shared/transport/serverAddress.ts';
import { useSession } from '../../model/session.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { ErrorNotice } from '../../ui/ErrorNotice.tsx';
import { type AgentClientId, agentClients, serverNameFor } from './agentClients.ts';
import { ConnectionCheck } from './ConnectionCheck.tsx';
import { type Employee, EmployeePicker } from './EmployeePicker.tsx';
import { t } from './messages.ts';
import { claudeDesktopFileQuery } from './queries.ts';
import { ReachWarning } from './ReachWarning.tsx';
import { useSetup, type Way } from './state.ts';

type Props = {
  installation: HostOutput<'host.launcher'> | null;
  employee: Employee;
  agentKey: string;
  onKeyChange(key: string): void;
  onIssue(): void;
};

const ON_PATH: Launcher = { command: 'toolroom', args: [], env: {} };
const PLACEHOLDERS = { url: 'https://SERVER-ADDRESS', key: 'PERSONAL-KEY' };
const CLAUDE_FOLDERS = {
  store: String.raw`%LOCALAPPDATA%\Packages\Claude_*\LocalCache\Roaming\Claude`,
  windows: String.raw`%APPDATA%\Claude`,
  mac: '~/Library/Application Support/Claude',
};

function Step({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack component="section" sx={{ gap: 1.25 }}>
      <Typography variant="subtitle2" component="h2" sx={{ overflowWrap: 'anywhere' }}>
        {title}
      </Typography>
      {children}
    </Stack>
  );
}

export function AgentSetup({ installation, employee, agentKey, onKeyChange, onIssue }: Props): ReactNode {
  const { store, isDirect } = useSession();
  const { clientId, way: chosenWay, serverUrl } = useSetup();
  const client = agentClients[clientId];
  // People paste the address with or without `/mcp`.
  const [problem, typed] = attempt(() => serverUrl.trim() && serverAddress(serverUrl).replace(/\/mcp\/$/, '/'));
  const url = isDirect ? (typed ?? '') : (installation?.place ?? new URL('.', location.href).href);
  const ways: Way[] = client ? ['url', ...(installation ? (['here'] as const) : []), 'elsewhere'] : ['url'];
  const way = ways.find((one) => one === (chosenWay ?? (url ? 'url' : 'here'))) ?? 'url';
  const key = agentKey.trim();
  const route: AgentRoute =
    isDirect && way === 'here'
      ? { kind: 'direct', login: employee.login }
      : { kind: way === 'url' ? 'url' : 'server', url, key };

  const remote = agentRemote(url || PLACEHOLDERS.url, key);
  const shown =
    route.kind === 'server' ? { ...route, url: url || PLACEHOLDERS.url, key: key || PLACEHOLDERS.key } : route;
  const launcher = (way === 'here' && installation) || ON_PATH;
  const entry =
    shown.kind === 'url'
      ? client?.remote?.(remote)
      : client?.local(agentLaunch(launcher, installation?.place ?? '', shown));
  const isClaudeHere = clientId === 'claudeDesktop' && way === 'here';
  const { data: claudeFile } = useQuery({ ...claudeDesktopFileQuery, enabled: isClaudeHere });
  const notes =
    client && entry
      ? [
          t(route.kind === 'direct' ? 'directNote' : way === 'url' && !key ? 'signInNote' : 'serverNote'),
          way === 'elsewhere' && t('pathNote'),
          clientId === 'claudeDesktop' && !isClaudeHere && t('claudeFileNote', CLAUDE_FOLDERS),
          t('restartNote', { client: client.name }),
        ]
      : [t('connectorNote')];

  return (
    <Stack sx={{ maxWidth: 820, gap: 2.5 }}>
      <Step title={t('stepWho')}>
        <Stack direction="row" sx={{ gap: 1.5, flexWrap: 'wrap' }}>
          <EmployeePicker
            employee={employee}
            onChange={({ id }) => {
              useSetup.setState({ userId: id });
              onKeyChange('');
            }}
          />
          <TextField
            select
            label={t('client')}
            value={clientId}
            sx={{ flex: '1 1 170px' }}
            onChange={(event) => useSetup.setState({ clientId: event.target.value as AgentClientId })}
          >
            {Object.entries(agentClients).map(([id, { name }]) => (
              <MenuItem key={id} value={id}>
                {name}
              </MenuItem>
            ))}
            <MenuItem value="hosted">{t('hosted')}</MenuItem>
          </TextField>
          <TextField
            select
            label={t('way')}
            value={way}
            sx={{ flex: '1 1 250px' }}
            onChange={(event) => useSetup.setState({ way: event.target.value as Way })}
          >
            {ways.map((one) => (
              <MenuItem key={one} value={one}>
                {t(`way.${one}`)}
              </MenuItem>
            ))}
          </TextField>
        </Stack>
        {route.kind !== 'direct' && (
          <Stack direction="row" sx={{ gap: 1.5, flexWrap: 'wrap', alignItems: 'flex-end' }}>
            {isDirect && (
              <TextField
                label={t('serverUrl')}
                value={serverUrl}
                placeholder="https://tools.example.com"
                sx={{ flex: '1 1 220px' }}
                onChange={(event) => useSetup.setState({ serverUrl: event.target.value })}
              />
            )}
            <TextField
              label={t('key')}
              value={agentKey}
              placeholder={t(way === 'url' ? 'keyOptional' : 'keyPlaceholder')}
              autoComplete="off"
              sx={{ flex: '1 1 220px' }}
              slotProps={{ htmlInput: { spellCheck: false } }}
              onChange={(event) => onKeyChange(event.target.value)}
            />
            <Button variant="outlined" disabled={!store.hasState} onClick={onIssue}>
              {t('issue')}
            </Button>
          </Stack>
        )}
        {isDirect && route.kind !== 'direct' && <ErrorNotice error={problem} />}
        <ReachWarning employee={employee} />
        {route.kind === 'direct' && installation?.needsSshSecret && <Alert severity="warning">{t('sshSecret')}</Alert>}
        {route.kind === 'direct' && installation?.isOverridden && <Alert severity="warning">{t('overridden')}</Alert>}
      </Step>

      <Step
        title={
          client && entry ? t('stepCopy', { file: (isClaudeHere && claudeFile) || client.file }) : t('stepAddress')
        }
      >
        <CodeBlock
          text={client && entry ? client.write(serverNameFor(store.database), entry) : remote.url}
          label={t('configuration')}
        />
        <Typography variant="caption" sx={{ color: 'text.secondary', overflowWrap: 'anywhere' }}>
          {notes.filter(Boolean).join(' ')}
        </Typography>
      </Step>

      <Step title={t('stepCheck')}>
        <ConnectionCheck key={JSON.stringify([route, employee.id])} route={route} login={employee.login} />
      </Step>
    </Stack>
  );
}
