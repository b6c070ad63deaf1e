import { isEqual, once } from 'es-toolkit';
import { groupBy } from '../../../shared/registry/tree.ts';
import { identifier, list, type Sql, sql, table as storeTable } from '../database/sql.ts';
import { fileEntities, type Link } from '../schema/links.ts';
import { hasColumn } from '../schema/schema.ts';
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
  soft: readonly Link[] = [],
): Promise<Map<string, Set<string>>> {
  const doomed = new Map([[main, new Set(ids)]]);
  const waves: [string, string[]][] = [[main, ids]];
  for (const [parent, wave] of waves) {
    for (const link of from(hard, parent).filter(({ table }) => from([...hard, ...soft], table).length > 0)) {
      const known = doomed.get(link.table) ?? new Set();
      const fresh = [...(await idsOf(call, link.table, keyIn(link, wave)))].filter((id) => !known.has(id));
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
  const { hard } = await call.session.catalog.links();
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
  const { hard, soft, guessed } = await call.session.catalog.links();
  const doomed = await doomedParents(call, hard, main, ids, soft);
  for (const link of [...soft.filter((one) => doomed.has(one.main)), ...from(guessed, main)]) {
    const count = await countWhere(call, link.table, keyIn(link, doomed.get(link.main) ?? []));
    const name = soft.includes(link) ? link.table : `${link.table}.${link.key} (never cleared)`;
    if (count > 0) counts[name] = (counts[name] ?? 0) + count;
  }
  return counts;
}

async function idsOf(call: ModuleCall, table: string, where: Sql = sql`TRUE`): Promise<Set<string>> {
  const rows = await call.session.rows<{ id: string }>(sql`SELECT id FROM ${storeTable(table)} WHERE ${where}`);
  return new Set(rows.map(({ id }) => id));
}

type Patience = [tries: unknown, pauseMs: unknown];

/**
 * Gives a function that runs `change` on the orphans of one of the parent's links, under a lock of its own, and returns
 * null when the table is busy. It reads one table at a time, since a join would make a rehearsal copy them.
 */
function orphansOf(
  call: ModuleCall,
  parent: string,
  patience: Patience,
): (link: Link, change: Sql) => Promise<number | null> {
  const parents = once(() => idsOf(call, parent));
  return async (link, change) => {
    const key = identifier(link.key);
    const keys = await call.session.rows<{ id: string }>(
      sql`SELECT DISTINCT ${key} AS id FROM ${storeTable(link.table)} WHERE ${key} > 0`,
    );
    const present = keys.length > 0 ? await parents() : new Set();
    const suspects = keys.map(({ id }) => id).filter((id) => !present.has(id));
    if (suspects.length === 0) return 0;
    if (!(await call.lock([link.table], 0, ...patience))) return null;
    try {
      // Read again: whoever held the table may have been adding the parents.
      const added = await idsOf(call, parent, sql`id IN (${list(suspects)})`);
      const dangling = suspects.filter((id) => !added.has(id));
      return dangling.length === 0
        ? 0
        : (await call.session.run(sql`${change} WHERE ${keyIn(link, dangling)}`)).affectedRows;
    } finally {
      await call.locker.release([link.table], 0);
    }
  };
}

function nameOf({ main, table, key }: Link): Omit<Link, 'nullable'> {
  return { main, table, key };
}

type Swept = Omit<Link, 'nullable'> & { gone: number; busy: boolean };

async function sweepDependents(call: ModuleCall, main: string, patience: Patience): Promise<Swept[]> {
  const { hard } = await call.session.catalog.links();
  const report = new Map<Link, Swept>();
  const parents = [main];
  for (const parent of parents) {
    const onOrphans = orphansOf(call, parent, patience);
    for (const link of from(hard, parent)) {
      const gone = await onOrphans(link, sql`DELETE FROM ${storeTable(link.table)}`);
      report.set(link, {
        ...nameOf(link),
        gone: (report.get(link)?.gone ?? 0) + (gone ?? 0),
        busy: gone === null,
      });
      if (gone || !parents.includes(link.table)) parents.push(link.table);
    }
  }
  return [...report.values()];
}

async function sweepReferences(call: ModuleCall, main: string, patience: Patience): Promise<unknown[]> {
  const { hard, soft } = await call.session.catalog.links();
  const report = [];
  const parents = new Set([main]);
  for (const parent of parents) {
    const onOrphans = orphansOf(call, parent, patience);
    for (const link of from(soft, parent)) {
      const isNullable = (await call.session.catalog.schema())
        .get(link.table)
        ?.find(({ name }) => name === link.key)?.nullable;
      const cleared = await onOrphans(
        link,
        sql`UPDATE ${storeTable(link.table)} SET ${identifier(link.key)} = ${isNullable ? null : 0}`,
      );
      report.push({ ...nameOf(link), cleared: cleared ?? 0, busy: cleared === null });
    }
    for (const { table } of from(hard, parent)) parents.add(table);
  }
  return report;
}

export const linkMethods = {
  SysDepends: async (call, table) => from((await call.session.catalog.links()).hard, bareTable(table)),
  SysRelates: async (call, table) => from((await call.session.catalog.links()).soft, bareTable(table)).map(nameOf),
  async SysDependAdd(call, main, table, key, nullable) {
    const link: Link = {
      main: bareTable(main),
      table: bareTable(table),
      key: text(key, '$key'),
      nullable: truthy(nullable),
    };
    const [schema, links] = [await call.session.catalog.schema(), await call.session.catalog.links()];
    if (!hasColumn(schema, link.main, 'id') || !hasColumn(schema, link.table, link.key)) {
      throw misuse(`the store has no ${link.main}.id or no ${link.table}.${link.key} to link`);
    }
    if (links.declared.some((known) => isEqual(nameOf(known), nameOf(link)))) return false;
    for (const kind of ['hard', 'soft', 'guessed'] as const) {
      links[kind] = links[kind].filter((known) => known.table !== link.table || known.key !== link.key);
    }
    links.hard.push(link);
    links.declared.push(link);
    return true;
  },
  SysDependCount: (call, table, ids) => countDependents(call, bareTable(table), parentIds(ids)),
  SysRelateCount: (call, table, ids) => countReferences(call, bareTable(table), parentIds(ids)),
  SysDependSweep: (call, table, tries, pauseMs) => sweepDependents(call, bareTable(table), [tries, pauseMs]),
  SysRelateSweep: (call, table, tries, pauseMs) => sweepReferences(call, bareTable(table), [tries, pauseMs]),
  SysFileEntities: async (call) => fileEntities(await call.session.catalog.schema()),
} satisfies MethodGroup;
