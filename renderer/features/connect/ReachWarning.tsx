import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Access, userHolder } from '../../../shared/access/access.ts';
import { holds, OWNER_ID } from '../../../shared/access/rights.ts';
import { peopleQuery } from '../../model/people/queries.ts';
import { useSession } from '../../model/session.ts';
import { t } from './messages.ts';

/** The screen opens on the person at the keyboard, who is often the one that should least lend their login to an agent. */
export function ReachWarning({ login }: { login: string }): ReactNode {
  const { actor } = useSession();
  const people = useQuery({ ...peopleQuery, enabled: actor.id === OWNER_ID }).data;
  const user = people?.users.find((known) => known.login === login);
  const hasEveryCommand =
    people && user ? new Access(people, []).hasEveryCommand(userHolder(user.id)) : holds(actor, 'saveRegistry');
  return hasEveryCommand && <Alert severity="warning">{t('everyCommand', { login })}</Alert>;
}
