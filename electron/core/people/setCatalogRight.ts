import { difference } from 'es-toolkit';
import { WHOLE_CATALOG } from '../../../shared/access/catalogRights.ts';
import type { Actor } from '../../../shared/access/rights.ts';
import type { Input } from '../../../shared/api/index.ts';
import { identifier, raw, sql } from '../database/sql.ts';
import { isAmong } from '../registry/storedRows.ts';
import { takeNewIds } from '../schema/newIds.ts';
import type { Store } from '../store/store.ts';
import { manage } from './manager.ts';
import { isRowOf, readCatalog, readFlagColumns } from './readCatalog.ts';

/** Changes the holder's own rows, as the store's own program does. What comes through a group is changed on the group. */
export function setCatalogRight(store: Store, actor: Actor, change: Input<'people.setCatalogRight'>): Promise<void> {
  const { holder, right, granted } = change;
  const { db } = store;
  return manage(store, actor, ['topic_right'], async (manager) => {
    const subject = manager.nameOf(holder);
    manager.requireOperation(WHOLE_CATALOG);
    const wanted = new Set(change.sectionIds);
    const [columns, catalog] = await Promise.all([readFlagColumns(store), readCatalog(store, holder)]);
    const sections = catalog.filter(({ id, own }) => wanted.has(id) && own.includes(right) !== granted);
    if (!columns || sections.length === 0) return;
    const detail = [right, ...sections.map(({ name }) => name)].join('\n');
    await manager.log({ action: granted ? 'sectionsGranted' : 'sectionsRevoked', subject, detail });

    const ids = sections.map(({ id }) => id);
    const theirs = sql`${isRowOf(holder)} AND ${isAmong('topic_id', ids)}`;
    if (granted) {
      const stored = await db.rows<{ id: number }>(
        sql`SELECT topic_id AS id FROM {DBNICK}_topic_right WHERE ${theirs}`,
      );
      const added = difference(
        ids,
        stored.map(({ id }) => id),
      );
      if (added.length > 0) {
        const first = await takeNewIds(store, 'topic_right', added.length);
        const values = raw(added.map((id, at) => `(${first + at}, ${id}, ${holder.id})`).join());
        await db.run(
          sql`INSERT INTO {DBNICK}_topic_right (id, topic_id, ${identifier(`${holder.kind}_id`)}) VALUES ${values}`,
        );
      }
    }
    const column = columns.get(right);
    if (column) await db.run(sql`UPDATE {DBNICK}_topic_right SET ${identifier(column)} = ${granted} WHERE ${theirs}`);
    else if (!granted) await db.run(sql`DELETE FROM {DBNICK}_topic_right WHERE ${theirs}`);
  });
}
