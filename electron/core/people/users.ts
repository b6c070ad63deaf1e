import { createHash, randomInt } from 'node:crypto';
import { groupHolder, userHolder } from '../../../shared/access/access.ts';
import { groupIdsOf, nameOfGroup } from '../../../shared/access/people.ts';
import { type Actor, OWNER_ID } from '../../../shared/access/rights.ts';
import type { UserValues } from '../../../shared/api/people.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { list, type Sql, sql } from '../database/sql.ts';
import { takeNewIds } from '../schema/newIds.ts';
import { hasColumn, requireFit } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { type Manager, manage } from './manager.ts';
import { endStaleSignIns, keepKeysThrough } from './staleSignIns.ts';
import { keepNotesHidden } from './theirNotes.ts';
import { say } from './wordings.ts';

// The store keeps an unsalted MD5, which protects only a password that is long and random. No look-alike letters.
const PASSWORD_LETTERS = 'abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789';
const PASSWORD_LENGTH = 16;

function assignments(store: Store, { login, name, groupId, addedGroupId }: UserValues): Sql {
  requireFit(store.coreSchema, 'user', { login, name });
  const common = sql`login = ${login}, name = ${name}, group_id = ${groupId}`;
  if (hasColumn(store.coreSchema, 'user', 'add_group_id')) return sql`${common}, add_group_id = ${addedGroupId}`;
  if (addedGroupId === null) return common;
  throw new Refusal('invalid', say.oneGroup);
}

/** The database compares, as it does at sign-in. */
async function requireFreeLogin(store: Store, login: string, ownId = 0): Promise<void> {
  if (await store.db.first(sql`SELECT id FROM {DBNICK}_user WHERE login = ${login} AND id <> ${ownId}`))
    throw new Refusal('conflict', say.loginTaken(login));
}

function requireJoinable(manager: Manager, groupIds: readonly number[]): void {
  for (const id of groupIds) manager.requireAllOf(groupHolder(manager.group(id).id), say.addToGroup);
}

function groupNames(manager: Manager, values: UserValues): string {
  const ids = groupIdsOf(values);
  return manager.people.groups
    .filter(({ id }) => ids.includes(id))
    .map(nameOfGroup)
    .join(', ');
}

export function addUser(store: Store, actor: Actor, values: UserValues): Promise<number> {
  return manage(store, actor, ['user'], async (manager) => {
    const columns = assignments(store, values);
    requireJoinable(manager, groupIdsOf(values));
    await requireFreeLogin(store, values.login);
    const id = await takeNewIds(store, 'user');
    await manager.log({ action: 'userAdded', subject: values.login, detail: groupNames(manager, values) });
    await store.db.run(sql`INSERT INTO {DBNICK}_user SET id = ${id}, ${columns}`);
    return id;
  });
}

export function updateUser(store: Store, actor: Actor, id: number, changes: Partial<UserValues>): Promise<void> {
  return manage(store, actor, ['user'], async (manager) => {
    const before = manager.user(id);
    const { login = before.login, name = before.name } = changes;
    const { groupId = before.groupId, addedGroupId = before.addedGroupId } = changes;
    const after = { login, name, groupId, addedGroupId };
    const columns = assignments(store, after);
    const isRegrouped = groupId !== before.groupId || addedGroupId !== before.addedGroupId;

    if (login !== before.login) {
      manager.requireAllOf(userHolder(id), say.changeLogin);
      await requireFreeLogin(store, login, id);
      if (store.version === '520' && before.hasPassword) {
        throw new Refusal('invalid', say.passwordTied(before.login));
      }
    }
    if (isRegrouped) {
      manager.requireAllOf(userHolder(id), say.changeGroups);
      const joined = groupIdsOf(after).filter((group) => !groupIdsOf(before).includes(group));
      requireJoinable(manager, joined);
    }

    const subject = before.login;
    if (login !== before.login) await keepNotesHidden(store, before.login, login);
    if (login !== before.login) await manager.log({ action: 'loginChanged', subject, detail: login });
    if (name !== before.name) await manager.log({ action: 'renamed', subject, detail: name });
    if (isRegrouped) await manager.log({ action: 'groupsChanged', subject, detail: groupNames(manager, after) });
    await store.db.run(sql`UPDATE {DBNICK}_user SET ${columns} WHERE id = ${id}`);
  });
}

/** Any manager may shut a leaver out, but letting someone back in hands them all that they hold. */
export function setBlocked(store: Store, actor: Actor, userIds: readonly number[], blocked: boolean): Promise<void> {
  return manage(store, actor, ['user'], async (manager) => {
    const users = [...new Set(userIds)].map((id) => manager.user(id)).filter((user) => user.blocked !== blocked);
    for (const { id } of users) {
      if (!blocked) manager.requireAllOf(userHolder(id), say.unblock);
      else if (id === OWNER_ID) throw new Refusal('denied', say.blockOwner);
      else if (id === actor.id) throw new Refusal('denied', say.blockSelf);
    }
    if (users.length === 0) return;
    for (const { login } of users) await manager.log({ action: blocked ? 'blocked' : 'unblocked', subject: login });
    // Before too: another program may have made the block that is being lifted.
    await endStaleSignIns(store);
    await store.db.run(
      sql`UPDATE {DBNICK}_user SET is_blocked = ${blocked} WHERE id IN (${list(users.map(({ id }) => id))})`,
    );
    await endStaleSignIns(store);
  });
}

export async function newPassword(store: Store, actor: Actor, userId: number): Promise<string> {
  if (store.version !== '402') {
    throw new Refusal('invalid', say.passwordsElsewhere);
  }
  return manage(store, actor, ['user'], async (manager) => {
    const { login } = manager.user(userId);
    manager.requireAllOf(userHolder(userId), say.setPassword);
    const letters = Array.from({ length: PASSWORD_LENGTH }, () => PASSWORD_LETTERS[randomInt(PASSWORD_LETTERS.length)]);
    const password = letters.join('');
    const hash = createHash('md5').update(password).digest('hex');
    await manager.log({ action: 'passwordSet', subject: login });
    await endStaleSignIns(store);
    if (userId === actor.id) await keepKeysThrough(store, userId, hash);
    await store.db.run(sql`UPDATE {DBNICK}_user SET pass_code = ${hash} WHERE id = ${userId}`);
    await endStaleSignIns(store);
    return password;
  });
}
