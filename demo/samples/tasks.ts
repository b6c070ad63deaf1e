import type { Queryable } from '../../electron/core/database/sql.ts';
import { insertRows } from './addRows.ts';
import type { Login, SamplePeople } from './people.ts';

const MOMENT = '2026-01-05 09:00:00';

const TASKS: readonly { name: string; author: Login; holder: Login; state: string; isPrivate?: true }[] = [
  { name: 'Sample: photograph the new lamps', author: 'manager', holder: 'editor', state: 'kAccept' },
  { name: 'Sample: import the spring price list', author: 'admin', holder: 'manager', state: 'kNew' },
  { name: 'Sample: plan the salary review', author: 'admin', holder: 'manager', state: 'kNew', isPrivate: true },
  { name: 'Sample: proofread the kitchen section', author: 'editor', holder: 'editor', state: 'kHold' },
  { name: 'Sample: count the winter stock', author: 'former', holder: 'former', state: 'kClose' },
];

export async function addTasks(db: Queryable, { users }: SamplePeople): Promise<void> {
  const tasks = TASKS.map(({ name, author, holder, state, isPrivate = false }, at) => ({
    id: at + 1,
    user_id: users[author],
    exec_id: users[holder],
    name,
    kind_key: 'kDefault',
    state_key: state,
    privy: isPrivate,
    date_time: MOMENT,
  }));
  const notes = tasks.flatMap((task) =>
    [...new Set(['kNew', task.state_key])].map((state) => ({
      task_id: task.id,
      user_id: state === 'kNew' ? task.user_id : task.exec_id,
      kind_key: task.kind_key,
      state_key: state,
      content: state === 'kNew' ? 'A sample note with the details.' : '',
      date_time: MOMENT,
    })),
  );
  await insertRows(db, 'user_task', tasks);
  await insertRows(db, 'user_task_note', notes);
}
