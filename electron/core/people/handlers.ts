import type { Need } from '../../../shared/access/people.ts';
import { holds, requireRight } from '../../../shared/access/rights.ts';
import type { peopleApi } from '../../../shared/api/people.ts';
import type { Handlers } from '../store/context.ts';
import { addGroup, updateGroup } from './groups.ts';
import { setOperations } from './operations.ts';
import { readPeopleLog } from './peopleLog.ts';
import { readPeople } from './readPeople.ts';
import { addUser, newPassword, setBlocked, updateUser } from './users.ts';

const nothing = (): null => null;

export const peopleHandlers: Handlers<typeof peopleApi> = {
  async 'people.get'(_input, { store, actor }) {
    if (!holds(actor, 'managePeople')) requireRight(actor, 'viewRegistry');
    return readPeople(store);
  },
  async 'people.needs'({ units }, { store, signal }) {
    const { operationsNeeded } = await import('../units/operations.ts');
    const needs: Need[] = [];
    for (const unit of new Set(units)) {
      signal?.throwIfAborted();
      for (const [command, operations] of await operationsNeeded(store, unit))
        if (operations.length > 0) needs.push({ unit, command, operations });
    }
    return needs;
  },
  'people.log': (_input, { store }) => readPeopleLog(store),
  'people.addUser': (values, { store, actor }) => addUser(store, actor, values),
  'people.updateUser': ({ id, changes }, { store, actor }) => updateUser(store, actor, id, changes).then(nothing),
  'people.setBlocked': ({ userIds, blocked }, { store, actor }) =>
    setBlocked(store, actor, userIds, blocked).then(nothing),
  'people.newPassword': ({ userId }, { store, actor }) => newPassword(store, actor, userId),
  'people.addGroup': (values, { store, actor }) => addGroup(store, actor, values),
  'people.updateGroup': ({ id, changes }, { store, actor }) => updateGroup(store, actor, id, changes).then(nothing),
  'people.setOperations': (change, { store, actor }) => setOperations(store, actor, change).then(nothing),
};
