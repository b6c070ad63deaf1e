import { Autocomplete, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { OWNER_ID } from '../../../shared/access/rights.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useSession } from '../../model/session.ts';
import { t } from './messages.ts';

type Props = { login: string; onChange(login: string): void };

/** The owner picks anyone who is not blocked. Everyone else connects only their own agent. */
export function EmployeePicker({ login, onChange }: Props): ReactNode {
  const { actor } = useSession();
  const isOwner = actor.id === OWNER_ID;
  const people = useQuery({ ...peopleQuery, enabled: isOwner });
  const users = (isOwner && people.data?.users.filter((user) => !user.blocked && user.login !== '')) || [actor];
  const names = new Map(users.map((user) => [user.login, user.name]));
  return (
    <Autocomplete
      options={[...names.keys()]}
      value={login}
      disableClearable
      autoHighlight
      disabled={!isOwner}
      getOptionLabel={(option) => (names.get(option) ? `${names.get(option)} (${option})` : option)}
      onChange={(_event, chosen) => onChange(chosen)}
      renderInput={(field) => <TextField {...field} label={t('employee')} />}
      sx={{ flex: 1 }}
    />
  );
}
