import { requireRight } from '../../../shared/access/rights.ts';
import type { peopleApi } from '../../../shared/api/people.ts';
import type { Handlers } from '../store/context.ts';
import { userIdOfLogin } from './actor.ts';
import { addGroup, updateGroup } from './groups.ts';
import { setOperations } from './operations.ts';
import { readPeopleLog } from './peopleLog.ts';
import { readCatalog } from './readCatalog.ts';
import { readNeeds, readReadiness } from './readiness.ts';
import { readPeopleWithCatalog } from './readPeople.ts';
import { setCatalogRight } from './setCatalogRight.ts';
import { addUser, newPassword, setBlocked, updateUser } from './users.ts';

const nothing = (): null => null;

export const peopleHandlers: Handlers<typeof peopleApi> = {
  'people.get': (_input, { store }) => readPeopleWithCatalog(store),
  'people.needs': ({ units }, { store, signal }) => readNeeds(store, units, signal),
  async 'people.readiness'({ login }, { store, actor, signal }) {
    if (login === actor.login) return readReadiness(store, actor.id, signal);
    requireRight(actor, 'viewPeople');
    return readReadiness(store, await userIdOfLogin(store, login), signal);
  },
  'people.log': (_input, { store }) => readPeopleLog(store),
  'people.addUser': (values, { store, actor }) => addUser(store, actor, values),
  'people.updateUser': ({ id, changes }, { store, actor }) => updateUser(store, actor, id, changes).then(nothing),
  'people.setBlocked': ({ userIds, blocked }, { store, actor }) =>
    setBlocked(store, actor, userIds, blocked).then(nothing),
  'people.newPassword': ({ userId }, { store, actor }) => newPassword(store, actor, userId),
  'people.addGroup': (values, { store, actor }) => addGroup(store, actor, values),
  'people.updateGroup': ({ id, changes }, { store, actor }) => updateGroup(store, actor, id, changes).then(nothing),
  'people.catalog': ({ holder }, { store }) => readCatalog(store, holder),
  'people.setCatalogRight': (change, { store, actor }) => setCatalogRight(store, actor, change).then(nothing),
  'people.setOperations': (change, { store, actor }) => setOperations(store, actor, change).then(nothing),
};
