import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Access, userHolder } from '../../../shared/access/access.ts';
import { holds, OWNER_ID } from '../../../shared/access/rights.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useSession } from '../../model/session.ts';
import type { Employee } from './EmployeePicker.tsx';
import { t } from './messages.ts';

/** The screen first opens on the person at the keyboard, who often has more rights than an agent should. */
export function ReachWarning({ employee: { id, login } }: { employee: Employee }): ReactNode {
  const { actor } = useSession();
  const people = useQuery({ ...peopleQuery, enabled: actor.id === OWNER_ID }).data;
  const hasEveryCommand = people
    ? new Access(people, []).hasEveryCommand(userHolder(id))
    : holds(actor, 'saveRegistry');
  return hasEveryCommand && <Alert severity="warning">{t('everyCommand', { login })}</Alert>;
}
