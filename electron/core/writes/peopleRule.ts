import { groupHolder, userHolder } from '../../../shared/access/access.ts';
import { type Actor, OWNER_ID } from '../../../shared/access/rights.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import type { Manager } from '../people/manager.ts';
import { say } from '../people/wordings.ts';
import { BATCH_ROWS } from '../sql/moduleConnection.ts';
import { Halt } from '../sql/session.ts';
import { bareName } from '../sql/tableNames.ts';
import type { Store } from '../store/store.ts';
import type { CallRecord } from './callRecord.ts';
import { netChanges, type RowChange } from './net.ts';

type Rule = (manager: Manager, change: RowChange, store: Store) => Promise<void> | void;

const changeUser: Rule = (manager, { before, after }) => {
  const { users, groups } = manager.people;
  const user = users.find(({ id }) => id === Number(before?.id));
  const takesOver = ['login', 'pass_code', 'pass_key', 'group_id', 'add_group_id'].some(
    (name) => after?.[name] !== undefined,
  );
  if (user && (!after || takesOver || after.is_blocked === '0' || (user.id === OWNER_ID && after.is_blocked)))
    manager.requireAllOf(
      userHolder(user.id),
      after?.is_blocked === '0' ? say.unblock : after?.pass_code ? say.setPassword : say.changeLogin,
    );
  for (const group of groups.filter(({ id }) => [after?.group_id, after?.add_group_id].includes(String(id))))
    manager.requireAllOf(groupHolder(group.id), say.addToGroup);
};

const changeRight: Rule = async (manager, { before, after }, { db }) => {
  const { users, groups } = manager.people;
  const isSomebodys =
    users.some(({ id }) => String(id) === before?.user_id) || groups.some(({ id }) => String(id) === before?.group_id);
  // Sweeping the rights of people who are gone takes nothing from anyone.
  if (!after && !isSomebodys) return;
  if (before && after)
    throw new Refusal('denied', {
      en: 'Only the owner may hand one right on to another holder. Add a right and remove one instead.',
      ru: 'Передать право другому может только владелец. Вместо этого добавьте одно право и удалите другое.',
      uk: 'Передати право іншому може лише власник. Натомість додайте одне право й видаліть інше.',
    });
  const operation = await db.first<{ command: string }>(
    sql`SELECT command FROM {DBNICK}_oper WHERE id = ${(after ?? before)?.oper_id ?? 0}`,
  );
  if (operation?.command) manager.requireOperation(operation.command);
};

const RULES: Readonly<Record<string, Rule>> = { user: changeUser, oper_right: changeRight };

/** Whether the rule has anything to say of this person's write to this table. */
export function isPeopleWrite({ id }: Actor, bareTable: string): boolean {
  return id !== OWNER_ID && Object.hasOwn(RULES, bareTable);
}

/** A module is bound by the same rule as the Access screen. `manager` was read before its first write to people. */
export async function requireMayChangePeople(store: Store, manager: Manager, { parts }: CallRecord): Promise<void> {
  const ofPeople = parts.filter(({ table }) => Object.hasOwn(RULES, bareName(store, table)));
  for await (const { table, changes } of netChanges(ofPeople, BATCH_ROWS))
    for (const change of changes) {
      try {
        await RULES[bareName(store, table)]?.(manager, change, store);
      } catch (error) {
        throw error instanceof Refusal && error.code === 'denied'
          ? new Halt('no_right', `ACCESS_DENIED: ${error.message}`, error)
          : error;
      }
    }
}
