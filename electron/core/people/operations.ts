import type { Actor } from '../../../shared/access/rights.ts';
import type { Input } from '../../../shared/api/index.ts';
import { list, sql } from '../database/sql.ts';
import { takeNewIds } from '../schema/newIds.ts';
import type { Store } from '../store/store.ts';
import { manage } from './manager.ts';

/** A store made by `init` lacks the operations that modules ask for, so the first grant of one adds it to the tree. */
async function operationId(store: Store, command: string): Promise<number> {
  const { db } = store;
  const known = await db.first<{ id: number }>(
    sql`SELECT id FROM {DBNICK}_oper WHERE command = ${command} ORDER BY id`,
  );
  if (known) return known.id;
  const id = await takeNewIds(store, 'oper');
  await db.run(sql`
    INSERT INTO {DBNICK}_oper (id, name, command, allow_to, absindex)
    SELECT ${id}, ${command}, ${command}, '2000-01-01 23:59:59', COALESCE(MAX(absindex) + 1, 0) FROM {DBNICK}_oper`);
  return id;
}

/** Adds or removes the holder's own rows. What comes through a group is changed on the group. */
export function setOperations(store: Store, actor: Actor, change: Input<'people.setOperations'>): Promise<void> {
  const { holder, granted } = change;
  return manage(store, actor, ['oper', 'oper_right'], async (manager) => {
    const subject = manager.nameOf(holder);
    const own = manager.people.operations
      .filter((operation) => operation[holder.kind === 'user' ? 'userIds' : 'groupIds'].includes(holder.id))
      .map(({ command }) => command);
    const changing = [...new Set(change.operations)].filter((command) => own.includes(command) !== granted);
    for (const command of changing) manager.requireOperation(command);
    if (changing.length === 0) return;

    await manager.log({ action: granted ? 'granted' : 'revoked', subject, detail: changing.join(', ') });
    const ofHolder = holder.kind === 'user' ? sql`user_id = ${holder.id}` : sql`group_id = ${holder.id}`;
    if (!granted) {
      await store.db.run(sql`
        DELETE FROM {DBNICK}_oper_right
        WHERE ${ofHolder} AND oper_id IN (SELECT id FROM {DBNICK}_oper WHERE command IN (${list(changing)}))`);
      return;
    }
    for (const command of changing) {
      const [operation, id] = [await operationId(store, command), await takeNewIds(store, 'oper_right')];
      await store.db.run(sql`INSERT INTO {DBNICK}_oper_right SET id = ${id}, oper_id = ${operation}, ${ofHolder}`);
    }
  });
}
