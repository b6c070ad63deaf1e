import type { Group, People, User } from '../../../shared/access/people.ts';
import { sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';
import { addedGroup, closedHoursOf } from './actor.ts';
import { readCatalogHolders } from './readCatalog.ts';
import { passwordOf } from './staleSignIns.ts';

type UserRow = Pick<User, 'id' | 'login' | 'name'> &
  Record<'groupId' | 'addedGroupId' | 'blocked' | 'hasPassword', unknown>;

type OperationRow = Record<'command' | 'name' | 'opens' | 'closes', string> &
  Record<'userIds' | 'groupIds', string | null>;

function idsOf(joined: string | null): number[] {
  return joined ? joined.split(',').map(Number) : [];
}

/** A password's hash or key never leaves the database: only whether there is one. */
export async function readPeople(store: Store): Promise<People> {
  const { db } = store;
  const [users, groups, operations] = await Promise.all([
    db.rows<UserRow>(sql`
      SELECT u.id, u.login, u.name, u.group_id AS groupId, ${addedGroup(store)} AS addedGroupId,
        u.is_blocked AS blocked, ${passwordOf(store)} <> '' AS hasPassword
      FROM {DBNICK}_user u ORDER BY IF(u.name = '', u.login, u.name), u.id`),
    db.rows<Group>(sql`SELECT id, skey, name FROM {DBNICK}_user_group ORDER BY pos, id`),
    db.rows<OperationRow>(sql`
      SELECT o.command, o.name, CONCAT_WS('', TIME(o.allow_from)) AS opens, CONCAT_WS('', TIME(o.allow_to)) AS closes,
        CAST(GROUP_CONCAT(NULLIF(r.user_id, 0)) AS CHAR) AS userIds,
        CAST(GROUP_CONCAT(NULLIF(r.group_id, 0)) AS CHAR) AS groupIds
      FROM {DBNICK}_oper o LEFT JOIN {DBNICK}_oper_right r ON r.oper_id = o.id
      WHERE o.command <> '' GROUP BY o.id, o.command, o.name, o.allow_from, o.allow_to, o.absindex ORDER BY o.absindex, o.id`),
  ]);
  return {
    users: users.map((user) => ({
      ...user,
      groupId: Number(user.groupId) || null,
      addedGroupId: Number(user.addedGroupId) || null,
      blocked: Number(user.blocked) > 0,
      hasPassword: Number(user.hasPassword) > 0,
    })),
    groups,
    operations: operations.map(({ command, name, opens, closes, userIds, groupIds }) => ({
      command,
      name,
      userIds: idsOf(userIds),
      groupIds: idsOf(groupIds),
      closedHours: closedHoursOf(store, opens, closes),
    })),
  };
}

/** For telling whether a command works. Checks of who may change people need no catalog, and must not wait for its tables. */
export async function readPeopleWithCatalog(store: Store): Promise<People> {
  const [people, catalogRights] = await Promise.all([readPeople(store), readCatalogHolders(store)]);
  return { ...people, catalogRights };
}
