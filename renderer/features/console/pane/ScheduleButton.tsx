import { useMutation, useQuery } from '@tanstack/react-query';
import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions } from '../../../model/actions.ts';
import { peopleQuery } from '../../../model/people/queries.ts';
import { useSession } from '../../../model/session.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { lazyView } from '../../../ui/lazyView.tsx';
import { t } from '../../schedules/messages.ts';
import type { CallToSchedule } from '../../schedules/ScheduleDialog.tsx';

const ScheduleDialog = lazyView(async () => (await import('../../schedules/ScheduleDialog.tsx')).ScheduleDialog);

export function ScheduleButton({ mayCall, read }: { mayCall: boolean; read(): Promise<CallToSchedule> }): ReactNode {
  const { actor, store } = useSession();
  const { data: call, mutate, reset } = useMutation({ mutationFn: read });
  const login = useQuery(peopleQuery).data?.users.find(({ id }) => id === call?.asUserId)?.login ?? actor.login;
  const action = { label: t('runEvery'), icon: CalendarClock, disabled: !mayCall || !store.hasState };
  useActions([{ id: 'console.schedule', ...action, run: () => mutate() }]);
  return (
    <>
      <IconAction {...action} sx={{ '@container (max-width: 280px)': { mx: -0.75 } }} onClick={() => mutate()} />
      {call && <ScheduleDialog call={call} login={login} onClose={reset} />}
    </>
  );
}
