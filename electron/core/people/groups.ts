import { nameOfGroup } from '../../../shared/access/people.ts';
import type { Actor } from '../../../shared/access/rights.ts';
import type { GroupValues } from '../../../shared/api/people.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import { takeNewIds } from '../schema/newIds.ts';
import { requireFit } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { type Manager, manage } from './manager.ts';
import { keepNotesHidden } from './theirNotes.ts';
import { say } from './wordings.ts';

/** Two groups of one name could not be told apart when granting, and modules find a group by its key. */
function requireDistinct(manager: Manager, values: Partial<GroupValues>, ownId = 0): void {
  const others = manager.people.groups.filter(({ id }) => id !== ownId);
  for (const column of ['name', 'skey'] as const) {
    const value = values[column];
    if (value && others.some((group) => group[column].toLowerCase() === value.toLowerCase()))
      throw new Refusal('conflict', say.groupNameTaken(value));
  }
}

export function addGroup(store: Store, actor: Actor, values: GroupValues): Promise<number> {
  return manage(store, actor, ['user_group'], async (manager) => {
    requireFit(store.coreSchema, 'user_group', values);
    requireDistinct(manager, values);
    const id = await takeNewIds(store, 'user_group');
    await manager.log({ action: 'groupAdded', subject: values.name });
    await store.db.run(
      sql`INSERT INTO {DBNICK}_user_group SET id = ${id}, pos = ${id}, name = ${values.name}, skey = ${values.skey}`,
    );
    return id;
  });
}

export function updateGroup(store: Store, actor: Actor, id: number, changes: Partial<GroupValues>): Promise<void> {
  return manage(store, actor, ['user_group'], async (manager) => {
    const before = manager.group(id);
    const { name = before.name, skey = before.skey } = changes;
    if (name === before.name && skey === before.skey) return;
    requireFit(store.coreSchema, 'user_group', changes);
    requireDistinct(manager, changes, id);
    if (skey !== before.skey) await keepNotesHidden(store, before.skey, skey);
    await manager.log({ action: 'renamed', subject: nameOfGroup(before), detail: skey ? `${name} (${skey})` : name });
    await store.db.run(sql`UPDATE {DBNICK}_user_group SET name = ${name}, skey = ${skey} WHERE id = ${id}`);
  });
}
