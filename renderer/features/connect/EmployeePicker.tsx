import { Autocomplete, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { partition } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { User } from '../../../shared/access/people.ts';
import { OWNER_ID } from '../../../shared/access/rights.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useSession } from '../../model/session.ts';
import { autocompleteTexts } from '../../ui/autocompleteTexts.ts';
import { t } from './messages.ts';

export type Employee = Pick<User, 'id' | 'login' | 'name'> & { blocked?: boolean };

/** The owner may connect anyone's agent, and everyone else only their own. Undefined until the people are known. */
export function useEmployees(): Employee[] | undefined {
  const { actor } = useSession();
  const isOwner = actor.id === OWNER_ID;
  const { data, isError } = useQuery({ ...peopleQuery, enabled: isOwner });
  return isOwner && (data || !isError) ? data?.users.filter(({ login }) => login !== '') : [actor];
}

function labelOf({ name, login }: Employee): string {
  return name ? `${name} (${login})` : login;
}

/** Whoever is called exactly so comes first, for Enter to take. */
function findEmployees(employees: readonly Employee[], search: string): Employee[] {
  const found = employees.filter((one) => labelOf(one).toLowerCase().includes(search));
  return partition(found, ({ name, login }) =>
    [name.toLowerCase() || null, login.toLowerCase()].includes(search),
  ).flat();
}

type Props = { employee: Employee; onChange(employee: Employee): void };

export function EmployeePicker({ employee, onChange }: Props): ReactNode {
  const employees = useEmployees() ?? [];
  return (
    <Autocomplete
      {...autocompleteTexts()}
      options={employees.filter(({ id, blocked }) => !blocked || id === employee.id)}
      value={employee}
      disableClearable
      autoHighlight
      disabled={useSession().actor.id !== OWNER_ID}
      getOptionLabel={labelOf}
      filterOptions={(all, { inputValue }) => findEmployees(all, inputValue.trim().toLowerCase())}
      isOptionEqualToValue={(one, other) => one.id === other.id}
      onChange={(_event, chosen) => onChange(chosen)}
      renderInput={(field) => <TextField {...field} label={t('employee')} title={labelOf(employee)} />}
      sx={{ flex: '1 1 220px' }}
    />
  );
}
