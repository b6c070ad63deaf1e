import { groupBy } from '../../../shared/registry/tree.ts';
import type { Link } from '../store/links.ts';
import { hasColumn } from '../store/schema.ts';
import { identifier, list, type Sql, sql, table as storeTable } from '../store/sql.ts';
import { bareTable, idList, misuse, text, truthy } from './arguments.ts';
import type { MethodGroup, ModuleCall } from './moduleCall.ts';

function from(links: readonly Link[], main: string): Link[] {
  return links.filter((link) => link.main === main);
}

function keyIn({ key }: Link, ids: Iterable<string>): Sql {
  return sql`${identifier(key)} IN (${list([...ids])})`;
}

/** 0 means none in every key, so it is never a parent. */
function parentIds(ids: unknown): string[] {
  return idList(ids).filter((id) => Number(id) > 0);
}

async function countWhere(call: ModuleCall, table: string, condition: Sql): Promise<number> {
  const [row] = await call.session.rows<{ count: string }>(
    sql`SELECT COUNT(*) AS count FROM ${storeTable(table)} WHERE ${condition}`,
  );
  return Number(row?.count);
}

/** The ids that would go from each table that is itself a parent. */
async function doomedParents(
  call: ModuleCall,
  hard: readonly Link[],
  main: string,
  ids: string[],
): Promise<Map<string, Set<string>>> {
  const doomed = new Map([[main, new Set(ids)]]);
  const waves: [string, string[]][] = [[main, ids]];
  for (const [parent, wave] of waves) {
    for (const link of from(hard, parent).filter(({ table }) => from(hard, table).length > 0)) {
      const rows = await call.session.rows<{ id: string }>(
        sql`SELECT id FROM ${storeTable(link.table)} WHERE ${keyIn(link, wave)}`,
      );
      const known = doomed.get(link.table) ?? new Set();
      const fresh = rows.map(({ id }) => id).filter((id) => !known.has(id));
      if (fresh.length === 0) continue;
      doomed.set(link.table, new Set([...known, ...fresh]));
      waves.push([link.table, fresh]);
    }
  }
  return doomed;
}

async function countDependents(call: ModuleCall, main: string, ids: string[]): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  if (ids.length === 0) return counts;
  const { hard } = await call.links();
  const doomed = await doomedParents(call, hard, main, ids);
  // One count for each table, so that a row which two links reach is counted once.
  for (const [table, links] of groupBy(
    hard.filter((link) => doomed.has(link.main)),
    (link) => link.table,
  )) {
    const reached = list(
      links.map((link) => keyIn(link, doomed.get(link.main) ?? [])),
      ' OR ',
    );
    const count = await countWhere(
      call,
      table,
      table === main ? sql`(${reached}) AND id NOT IN (${list(ids)})` : reached,
    );
    if (count > 0) counts[table] = count;
  }
  return counts;
}

async function countReferences(call: ModuleCall, main: string, ids: string[]): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  if (ids.length === 0) return counts;
  const { soft, guessed } = await call.links();
  for (const link of from([...soft, ...guessed], main)) {
    const count = await countWhere(call, link.table, keyIn(link, ids));
    const name = soft.includes(link) ? link.table : `${link.table}.${link.key} (never cleared)`;
    if (count > 0) counts[name] = (counts[name] ?? 0) + count;
  }
  return counts;
}

/** Two plain reads rather than a join: MySQL cannot name a rehearsal's copy twice in one statement. */
async function danglingKeys(call: ModuleCall, link: Link): Promise<string[]> {
  const key = identifier(link.key);
  const isSelfLink = link.main === link.table;
  const orphaned = isSelfLink
    ? sql``
    : sql`AND NOT EXISTS (SELECT 1 FROM ${storeTable(link.main)} p WHERE p.id = c.${key})`;
  const keys = await call.session.rows<{ id: string }>(
    sql`SELECT DISTINCT c.${key} AS id FROM ${storeTable(link.table)} c WHERE c.${key} > 0 ${orphaned}`,
  );
  const parents = isSelfLink
    ? await call.session.rows<{ id: string }>(sql`SELECT id FROM ${storeTable(link.main)}`)
    : [];
  const present = new Set(parents.map(({ id }) => id));
  return keys.map(({ id }) => id).filter((id) => !present.has(id));
}

/** Runs `change` on the link's orphans under a lock of its own. Null when the table is busy. */
async function onOrphans(
  call: ModuleCall,
  link: Link,
  change: Sql,
  tries: unknown,
  pauseMs: unknown,
): Promise<number | null> {
  if ((await danglingKeys(call, link)).length === 0) return 0;
  if (!(await call.lock([link.table], 0, tries, pauseMs))) return null;
  try {
    // Read again: whoever held the table may have been adding the parents.
    const keys = await danglingKeys(call, link);
    return keys.length === 0 ? 0 : (await call.session.run(sql`${change} WHERE ${keyIn(link, keys)}`)).affectedRows;
  } finally {
    await call.locker.release([link.table], 0);
  }
}

type Swept = Omit<Link, 'nullable'> & { gone: number; busy: boolean };

async function sweepDependents(call: ModuleCall, main: string, tries: unknown, pauseMs: unknown): Promise<Swept[]> {
  const { hard } = await call.links();
  const report = new Map<Link, Swept>();
  const parents = [main];
  for (const parent of parents) {
    for (const link of from(hard, parent)) {
      const gone = await onOrphans(call, link, sql`DELETE FROM ${storeTable(link.table)}`, tries, pauseMs);
      report.set(link, {
        main: link.main,
        table: link.table,
        key: link.key,
        gone: (report.get(link)?.gone ?? 0) + (gone ?? 0),
        busy: gone === null,
      });
      if (gone || !parents.includes(link.table)) parents.push(link.table);
    }
  }
  return [...report.values()];
}

export const linkMethods = {
  SysDepends: async (call, table) => from((await call.links()).hard, bareTable(table)),
  SysRelates: async (call, table) => from((await call.links()).soft, bareTable(table)),
  async SysDependAdd(call, main, table, key, nullable) {
    const link: Link = {
      main: bareTable(main),
      table: bareTable(table),
      key: text(key, '$key'),
      nullable: truthy(nullable),
    };
    const [schema, links] = [await call.schema(), await call.links()];
    if (!hasColumn(schema, link.main, 'id') || !hasColumn(schema, link.table, link.key)) {
      throw misuse(`the store has no ${link.main}.id or no ${link.table}.${link.key} to link`);
    }
    for (const kind of ['hard', 'soft', 'guessed'] as const) {
      links[kind] = links[kind].filter((known) => known.table !== link.table || known.key !== link.key);
    }
    links.hard.push(link);
    return true;
  },
  SysDependCount: (call, table, ids) => countDependents(call, bareTable(table), parentIds(ids)),
  SysRelateCount: (call, table, ids) => countReferences(call, bareTable(table), parentIds(ids)),
  SysDependSweep: (call, table, tries, pauseMs) => sweepDependents(call, bareTable(table), tries, pauseMs),
  async SysRelateSweep(call, table, tries, pauseMs) {
    const report = [];
    for (const link of from((await call.links()).soft, bareTable(table))) {
      const isNullable = (await call.schema()).get(link.table)?.find(({ name }) => name === link.key)?.nullable;
      const clear = sql`UPDATE ${storeTable(link.table)} SET ${identifier(link.key)} = ${isNullable ? null : 0}`;
      const cleared = await onOrphans(call, link, clear, tries, pauseMs);
      report.push({ main: link.main, table: link.table, key: link.key, cleared: cleared ?? 0, busy: cleared === null });
    }
    return report;
  },
} satisfies MethodGroup;
