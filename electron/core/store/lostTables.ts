import { NO_SUCH_TABLE, sqlErrorNumber } from '../database/databaseErrors.ts';
import { type Queryable, raw, sql } from '../database/sql.ts';
import type { migrations } from './migrations/index.ts';
import { readOption, writeOption } from './options.ts';

export type Migrations = typeof migrations;

const TABLE_OF = /^(CREATE TABLE IF NOT EXISTS|DROP TABLE IF EXISTS|ALTER TABLE|INSERT IGNORE INTO) \{DBNICK\}_(\w+)/;
const REMADE = 'remadeTables';
const TOLD_MS = 7 * 24 * 3_600_000;

/** The other tables still hold numbers of the lost rows, and a new row must not inherit what hung on an old one. */
const NUMBERS_IN_USE: Readonly<Record<string, readonly string[]>> = {
  toolroom_call: ['MAX(call_id) FROM {DBNICK}_toolroom_part', 'MAX(call_id) FROM {DBNICK}_toolroom_note_mark'],
  toolroom_key: ['MAX(key_id) FROM {DBNICK}_toolroom_token', 'MAX(key_id) FROM {DBNICK}_toolroom_rows'],
  toolroom_schedule: ['MAX(schedule_id) FROM {DBNICK}_toolroom_schedule_run'],
  toolroom_held: ["MAX(SUBSTRING(owner, 9) + 0) FROM {DBNICK}_toolroom_blob WHERE owner LIKE 'request %'"],
};

const PAUSE = "REPLACE INTO {DBNICK}_toolroom_option VALUES ('isPaused', 'true')";
const FORGET_RECORDS = 'UPDATE {DBNICK}_toolroom_call SET record_bytes = 0';

/** An empty table must not pass for "no guards", or for "this call changed nothing". */
const AFTERMATH: Readonly<Record<string, readonly string[]>> = {
  toolroom_option: [PAUSE],
  toolroom_ask_first: [PAUSE],
  toolroom_part: [FORGET_RECORDS],
  toolroom_blob: [FORGET_RECORDS, "UPDATE {DBNICK}_toolroom_held SET expires_at = 0 WHERE state = 'waiting'"],
};

/** The statements that make each of Toolroom's tables, by its bare name. */
function definitionsOf(applied: Migrations): Map<string, string[]> {
  const tables = new Map<string, string[]>();
  for (const statement of applied.flatMap(([, statements]) => statements)) {
    const [, verb, name] = TABLE_OF.exec(statement) ?? [];
    if (name && verb?.startsWith('DROP')) tables.delete(name);
    else if (name && verb?.startsWith('CREATE')) tables.set(name, [statement]);
    else if (name) tables.get(name)?.push(statement);
  }
  return tables;
}

function unlessAbsent(error: unknown): undefined {
  if (sqlErrorNumber(error) !== NO_SUCH_TABLE) throw error;
}

/** The tables that these migrations made and that are gone, as after a restore from a backup which left one out. */
export async function findLostTables(db: Queryable, applied: Migrations): Promise<string[]> {
  const rows = await db.rows<{ name: string }>(sql`
    SELECT SUBSTRING(table_name, CHAR_LENGTH('{DBNICK}_') + 1) AS name FROM information_schema.tables
    WHERE table_schema = DATABASE() AND LOWER(table_name) LIKE LOWER('{DBNICK}_toolroom_%')`);
  return [...definitionsOf(applied).keys()].filter((table) => !rows.some(({ name }) => name === table));
}

/** Makes them again, empty. Each gets its name last, so a process that is killed leaves none half made. */
export async function remakeLostTables(db: Queryable, applied: Migrations): Promise<void> {
  const lost = await findLostTables(db, applied);
  for (const name of lost) {
    const [table, draft] = [`{DBNICK}_${name}`, '{DBNICK}_toolroom_remade'];
    // A table that the login may not read is not listed either, and then this is refused.
    if (await db.rows(raw(`SELECT 1 FROM ${table} LIMIT 0`)).catch(unlessAbsent)) continue;
    const runOnDraft = (statement: string): Promise<unknown> => db.run(raw(statement.replace(table, draft)));
    await runOnDraft(`DROP TABLE IF EXISTS ${table}`);
    for (const statement of definitionsOf(applied).get(name) ?? []) await runOnDraft(statement);
    let last = 0;
    for (const select of NUMBERS_IN_USE[name] ?? []) {
      const [row = {}] = (await db.rows<object>(raw(`SELECT ${select}`)).catch(unlessAbsent)) ?? [];
      last = Math.max(last, Number(Object.values(row)[0] ?? 0));
    }
    if (last > 0) await runOnDraft(`ALTER TABLE ${table} AUTO_INCREMENT = ${last + 1}`);
    for (const statement of AFTERMATH[name] ?? []) await runOnDraft(statement).catch(unlessAbsent);
    await db.run(raw(`RENAME TABLE ${draft} TO ${table}`));
  }
  if (lost.length > 0) await writeOption(db, REMADE, { tables: lost, at: Date.now() }).catch(unlessAbsent);
}

/** The tables that were made again in the last week, and whether that paused the agents. */
export async function readRemadeTables(db: Queryable): Promise<{ tables: string[]; hasPaused: boolean }> {
  const remade = await readOption<{ tables: string[]; at: number }>(db, REMADE, { tables: [], at: 0 });
  const tables = Date.now() - remade.at < TOLD_MS ? remade.tables : [];
  return { tables, hasPaused: tables.some((table) => AFTERMATH[table]?.includes(PAUSE)) };
}
