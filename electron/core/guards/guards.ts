import type { GuardEvent, Guards } from '../../../shared/api/guards.ts';
import { SQL_EXECUTE } from '../../../shared/api/queries.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { type Sql, sql } from '../database/sql.ts';
import { optionValue } from '../store/options.ts';
import type { Store } from '../store/store.ts';

/** The guards that hold for every command. */
export type AgentLimits = Pick<Guards, 'isPaused' | 'maxRows'>;

export const NO_LIMITS: AgentLimits = { isPaused: false, maxRows: null };

/** An expression for `limitsOf`, for callers to add to a query of their own. */
export function limitsValue(store: Store): Sql {
  return store.own.value(
    sql`SELECT CONCAT('[', IFNULL(${optionValue('isPaused')}, 'false'), ',', IFNULL(${optionValue('maxRows')}, 'null'), ']')`,
  );
}

export function limitsOf(value: string | null | undefined): AgentLimits {
  const [isPaused = false, maxRows = null] = JSON.parse(value ?? '[]');
  return { isPaused, maxRows };
}

/** An expression that is true for a command that is marked "ask first". */
export function isMarked(store: Store, commandId: Sql): Sql {
  return store.own.exists(sql`SELECT 1 FROM {DBNICK}_toolroom_ask_first WHERE command_id = ${commandId}`);
}

async function readLimits(store: Store): Promise<AgentLimits> {
  return limitsOf((await store.db.first<{ value: string | null }>(sql`SELECT ${limitsValue(store)} AS value`))?.value);
}

export type NamedCommand = { id: number; address: string };

/** SQL is marked as a command is. No real command has this id. */
export const SQL_COMMAND: NamedCommand = { id: 0, address: SQL_EXECUTE };

/** The commands `c` that `chosen` picks, each with its address as `UNIT.Command`. */
export async function readCommands(store: Store, chosen: Sql): Promise<NamedCommand[]> {
  const rows = await store.db.rows<{ id: number; unit: string; name: string }>(sql`
    SELECT c.id, t.unit, c.name FROM {DBNICK}_agent_tool_command c JOIN {DBNICK}_agent_tool t ON t.id = c.tool_id WHERE ${chosen} ORDER BY c.id`);
  return rows.map(({ id, unit, name }) => ({ id, address: `${addressOf(unit)}.${name}` }));
}

function readMarked(store: Store): Promise<NamedCommand[]> {
  return readCommands(store, isMarked(store, sql`c.id`));
}

async function asksForSql(store: Store): Promise<boolean> {
  const row = await store.db.first<{ isMarked: unknown }>(
    sql`SELECT ${isMarked(store, sql`${SQL_COMMAND.id}`)} AS isMarked`,
  );
  return Boolean(Number(row?.isMarked));
}

export async function readGuards(store: Store): Promise<Guards> {
  const [limits, marked, isSqlMarked] = await Promise.all([readLimits(store), readMarked(store), asksForSql(store)]);
  return { ...limits, asksForSql: isSqlMarked, askFirst: marked.map(({ id }) => id) };
}

export async function readGuardLog(store: Store): Promise<GuardEvent[]> {
  const rows = await store.own.rows<GuardEvent>(
    sql`SELECT id, at, author, action, subject FROM {DBNICK}_toolroom_guard_log ORDER BY id DESC LIMIT 1000`,
  );
  return rows.map((row) => ({ ...row, at: Number(row.at) }));
}

/** Whether any of these commands is marked. One that has been renamed since may be any of the marked ones. */
export async function isAnyMarked(store: Store, commands: readonly string[]): Promise<boolean> {
  if (commands.includes(SQL_EXECUTE) && (await asksForSql(store))) return true;
  const marked = await readMarked(store);
  if (marked.length === 0) return false;
  const known = [SQL_COMMAND, ...(await readCommands(store, sql`TRUE`))];
  const isAmong = (named: readonly NamedCommand[], command: string): boolean =>
    named.some(({ address }) => address.toLowerCase() === command.toLowerCase());
  return commands.some((command) => isAmong(marked, command) || !isAmong(known, command));
}
