import { Box, MenuItem, Select, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Braces, TextCursorInput, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Command } from '../../../../shared/registry/registry.ts';
import { navigate } from '../../../model/navigation.ts';
import { peopleQuery } from '../../../model/people/queries.ts';
import { useRight, useSession } from '../../../model/session.ts';
import { mono } from '../../../ui/theme/theme.ts';
import { t } from '../messages.ts';
import { callAs, useChosenEmployee, useConsole } from '../state.ts';

export function EmployeePicker(): ReactNode {
  const { actor } = useSession();
  const users = useQuery(peopleQuery).data?.users ?? [];
  const chosen = useChosenEmployee() ?? actor.id;
  const loginOf = (id: number): string =>
    id === actor.id ? actor.login : (users.find((user) => user.id === id)?.login ?? '');
  return (
    <Select
      value={users.length > 0 ? chosen : ''}
      displayEmpty
      disabled={!useRight('saveModules')}
      onChange={(event) => callAs(Number(event.target.value))}
      renderValue={() => loginOf(chosen)}
      startAdornment={<UserRound size={14} />}
      inputProps={{ 'aria-label': t('callAs') }}
      sx={{ flex: '0 1 auto', minWidth: 0, maxWidth: '50%' }}
    >
      {users.map((user) => (
        <MenuItem key={user.id} value={user.id}>
          {user.login}{' '}
          <Box component="span" sx={{ color: 'text.secondary' }}>
            {user.blocked ? t('blocked') : user.name}
          </Box>
        </MenuItem>
      ))}
    </Select>
  );
}

export function CallHeader({ commands, commandId }: { commands: readonly Command[]; commandId: number }): ReactNode {
  return (
    <Box sx={{ display: 'flex', gap: 0.75, px: 1.5, py: 0.75, borderBottom: 1, borderColor: 'divider' }}>
      <Select
        value={commandId}
        onChange={(event) => navigate({ commandId: Number(event.target.value) })}
        inputProps={{ 'aria-label': t('commandToCall') }}
        sx={{ ...mono, flex: 1, minWidth: 0 }}
      >
        {commands.map(({ id, name }) => (
          <MenuItem key={id} value={id} sx={mono}>
            {name}
          </MenuItem>
        ))}
      </Select>
      <EmployeePicker />
    </Box>
  );
}

export function ViewSwitch({ showsJson, isLocked }: { showsJson: boolean; isLocked: boolean }): ReactNode {
  return (
    <ToggleButtonGroup
      exclusive
      aria-label={t('fieldsView')}
      value={showsJson}
      sx={{ '& button': { px: 0.75, minHeight: 26, '@container (max-width: 280px)': { px: 0.25 } } }}
      onChange={(_event, json: boolean | null) => json !== null && useConsole.setState({ showsJson: json })}
    >
      <ToggleButton value={false} disabled={isLocked} aria-label={t('form')} title={t('form')}>
        <TextCursorInput size={16} />
      </ToggleButton>
      <ToggleButton value={true} aria-label="JSON" title="JSON">
        <Braces size={16} />
      </ToggleButton>
    </ToggleButtonGroup>
  );
}
