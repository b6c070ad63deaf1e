import type { Queryable } from '../../electron/core/database/sql.ts';
import { sql } from '../../electron/core/database/sql.ts';
import { SECTION_FLAGS } from '../../shared/repository/flags.ts';
import { addRows, addTree, insertRows } from './addRows.ts';

const NOTES = [
  {
    group: 'trainees',
    kind: 'kCritical',
    category: 'Training',
    name: 'Rehearse first',
    info: 'Sample rule that is read before any other work',
    body: '<p>Rehearse every change, and show it to the trainee before you make it.</p>',
  },
  {
    kind: 'kDirect',
    category: 'Prices',
    name: 'Never discount below cost',
    info: 'Sample rule for every price change',
    body: '<p>Never set a price below the purchase price. If asked to, <b>stop and ask the owner</b>.</p>',
  },
  {
    kind: 'kDirect',
    category: 'Texts',
    name: 'How we write',
    info: 'Sample house style for names and descriptions',
    body: '<ul><li>Short sentences, and no exclamation marks.</li><li>Sizes in centimetres: <code>40 × 60 cm</code>.</li></ul>',
  },
  {
    group: 'managers',
    kind: 'kSkill',
    category: 'Orders',
    name: 'Reporting on orders',
    info: 'Sample note for one group',
    body: '<p>Give the total first, then the three largest orders.</p>',
  },
];

const RECORDS = [
  { comment: 'First look', body: 'Lamps: 4% above the market\nChairs: level\nShelves: not checked' },
  { comment: 'Shelves checked', body: 'Lamps: 2% above the market\nChairs: level\nShelves: 6% below the market' },
];

/** Sample notes, and a section with one topic. */
export async function addMemory(db: Queryable): Promise<void> {
  const groups = await db.rows<{ id: number; skey: string }>(sql`SELECT id, skey FROM {DBNICK}_user_group`);
  const groupId = (key?: string): number | null => groups.find(({ skey }) => skey === key)?.id ?? null;
  const at = (daysAgo: number): string =>
    new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 19).replace('T', ' ');
  await addRows(db, 'agent_memory', NOTES, ({ group, kind, ...note }, id) => ({
    ...note,
    group_id: groupId(group),
    kind_key: kind,
    edit_time: at(3),
    pos: id,
  }));

  const descr = 'Sample section: what agents find out about prices on the market, a topic for each range of goods.';
  const [section] = await addTree(db, 'agent_repo', [{}], () => ({
    name: 'Market research',
    skey: 'market',
    kind_key: 'kShared',
    descr,
  }));
  const repoId = section?.id ?? 0;
  await addRows(db, 'agent_repo_right', ['managers', 'editors'], (group) => ({
    repo_id: repoId,
    group_id: groupId(group),
    ...Object.fromEntries(
      SECTION_FLAGS.map((flag) => [flag, group === 'managers' || flag === 'topic_list' || flag === 'store_read']),
    ),
  }));
  const { insertId } = await db.run(sql`
    INSERT INTO {DBNICK}_agent_repo_topic (repo_id, name, descr, params)
    VALUES (${repoId}, 'Furniture prices', 'Sample topic: our prices against the market', 'lamps chairs shelves')`);
  await insertRows(
    db,
    'agent_repo_store',
    RECORDS.map((record, index) => ({
      ...record,
      topic_id: insertId,
      user_id: 1,
      author: 'Sample agent',
      date_time: at(2 - index),
    })),
  );
}
