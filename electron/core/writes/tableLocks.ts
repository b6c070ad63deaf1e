import { type Edit, edited, quoted, type Reference, standIn } from '../sql/references.ts';

/**
 * LOCK TABLES takes every table under each name that a statement gives it, and no name twice. So a name that is used
 * again is put behind a subquery with a name of its own.
 */
export function lockingFor(
  sql: string,
  references: readonly Reference[],
  written: readonly Reference[],
  alsoWritten: readonly string[],
): { lock: string; sql: string } {
  const locks = new Map<string, string>();
  const edits: Edit[] = [];
  for (const reference of new Set([...written, ...references])) {
    const { database, table, alias } = reference;
    if (/^(information|performance)_schema$/i.test(database ?? '')) continue;
    const name = `${database ? `${quoted(database)}.` : ''}${quoted(table)}`;
    const isTaken = locks.has(alias.toLowerCase()) || (!written.includes(reference) && alsoWritten.includes(alias));
    const free = isTaken ? `toolroom_read_${locks.size}` : alias;
    locks.set(
      free.toLowerCase(),
      `${name} AS ${quoted(free)} ${written.includes(reference) || /\bFOR\s+UPDATE\b/i.test(sql) ? 'WRITE' : 'READ'}`,
    );
    if (isTaken)
      edits.push(standIn(reference, `(SELECT * FROM ${sql.slice(reference.start, reference.sourceEnd)} AS ${free})`));
  }
  for (const table of alsoWritten) locks.set(table.toLowerCase(), `${quoted(table)} WRITE`);
  return { lock: `LOCK TABLES ${[...locks.values()].join(', ')}`, sql: edited(sql, edits) };
}
