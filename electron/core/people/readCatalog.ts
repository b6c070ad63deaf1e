import { CATALOG_RIGHTS, type CatalogRight, type CatalogSection } from '../../../shared/access/catalogRights.ts';
import type { Holder, Operation } from '../../../shared/access/people.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { identifier, list, raw, type Sql, sql } from '../database/sql.ts';
import { hasColumn, readSchema } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { reachesUser } from './actor.ts';

/** The column of `topic_right` that holds each right, as versions of the store call it. */
const COLUMNS: Record<CatalogRight, string[]> = {
  'catalog:browse': ['for_browse'],
  'catalog:descr': ['for_descr', 'for_frame'],
  'catalog:price': ['for_price'],
  'catalog:place': ['for_place', 'for_ctrl'],
};

/** Where browsing has no column, any row on the section gives it. */
type FlagColumns = Map<CatalogRight, string | undefined>;

type Flags = Record<CatalogRight, unknown>;

/** Undefined where the store has no catalog. */
export async function readFlagColumns(store: Store): Promise<FlagColumns | undefined> {
  const schema = await readSchema(store.db, ['topic', 'topic_right']);
  if (schema.size < 2) return undefined;
  return new Map(
    CATALOG_RIGHTS.map((right) => [right, COLUMNS[right].find((name) => hasColumn(schema, 'topic_right', name))]),
  );
}

/** A select list of the rights that a group of rows `r` gives. */
function flagsIn(columns: FlagColumns): Sql {
  return list(
    [...columns].map(([right, column]) => {
      const flag = column ? sql`MAX(r.${identifier(column)})` : raw(right === 'catalog:browse' ? '1' : '0');
      return sql`${flag} AS ${raw(`\`${right}\``)}`;
    }),
  );
}

export function isRowOf({ kind, id }: Holder): Sql {
  return sql`${identifier(`${kind}_id`)} = ${id}`;
}

export async function readCatalogHolders(store: Store): Promise<Operation[] | undefined> {
  const columns = await readFlagColumns(store);
  if (!columns) return undefined;
  const rows = await store.db.rows<Flags & Record<'user_id' | 'group_id', number | null>>(sql`
    SELECT r.user_id, r.group_id, ${flagsIn(columns)}
    FROM {DBNICK}_topic_right r JOIN {DBNICK}_topic t ON t.id = r.topic_id GROUP BY r.user_id, r.group_id`);
  return CATALOG_RIGHTS.map((command) => {
    const held = rows.filter((row) => Number(row[command]));
    const idsIn = (column: 'user_id' | 'group_id'): number[] => held.flatMap((row) => row[column] || []);
    return { command, name: '', userIds: idsIn('user_id'), groupIds: idsIn('group_id') };
  });
}

export async function readCatalog(store: Store, holder: Holder): Promise<CatalogSection[]> {
  const columns = await readFlagColumns(store);
  if (!columns) return [];
  const reaches =
    holder.kind === 'user'
      ? sql`EXISTS (SELECT 1 FROM {DBNICK}_user u WHERE u.id = ${holder.id} AND ${reachesUser(store)})`
      : isRowOf(holder);
  const [sections, rows] = await Promise.all([
    store.db.rows<Pick<CatalogSection, 'id' | 'name' | 'level'>>(
      sql`SELECT id, name, tlevel AS level FROM {DBNICK}_topic ORDER BY absindex, id`,
    ),
    store.db.rows<Flags & { topic_id: number; isOwn: unknown }>(sql`
      SELECT r.topic_id, ${isRowOf(holder)} AS isOwn, ${flagsIn(columns)}
      FROM {DBNICK}_topic_right r WHERE ${reaches} GROUP BY r.topic_id, r.user_id, r.group_id`),
  ]);
  const bySection = groupBy(rows, (row) => row.topic_id);
  const rightsOn = (id: number, isOwn: boolean): CatalogRight[] =>
    CATALOG_RIGHTS.filter((right) =>
      bySection.get(id)?.some((row) => Number(row.isOwn) > 0 === isOwn && Number(row[right])),
    );
  return sections.map((section) => ({
    ...section,
    own: rightsOn(section.id, true),
    inherited: rightsOn(section.id, false),
  }));
}
