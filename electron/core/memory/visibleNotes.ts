import { isHiddenFrom } from '../../../shared/access/hiddenFrom.ts';
import type { Actor } from '../../../shared/access/rights.ts';
import { type AgentNote, byCategory, type ListedNote } from '../../../shared/api/memory.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { identifier, raw, type Sql, sql } from '../database/sql.ts';
import { featureTables } from '../registry/featureTables.ts';
import { hasNoteColumn, IS_CRITICAL, mayReach, ownerExpression } from '../registry/noteColumns.ts';
import { isAmong } from '../registry/storedRows.ts';
import type { Store } from '../store/store.ts';

export function requireMemory(store: Store): void {
  if (featureTables(store).memory === 'none')
    throw new Refusal('not_found', 'This store has no table for notes. The owner adds it with "toolroom init".');
}

/** A column, or what stands for it in a version that lacks it. */
function noteColumn(store: Store, name: string, fallback = "''"): Sql {
  return hasNoteColumn(store, name) ? identifier(name) : raw(fallback);
}

export function isCritical(store: Store): Sql {
  return hasNoteColumn(store, 'kind_key') ? IS_CRITICAL : sql`FALSE`;
}

const LEVELS = ['all', 'group', 'own'];

type StoredNote = AgentNote & ListedNote & { ownerId: unknown; hiddenFrom: string; pos: number };

/**
 * The one rule of what an employee's agent sees: notes for everyone, for their groups and for themselves, unless a note
 * names their login or a group's key as hidden from. No right widens it.
 */
async function visible(store: Store, actor: Actor, where: Sql, columns: Sql): Promise<StoredNote[]> {
  const owner = ownerExpression(store);
  const rows = await store.db.rows<StoredNote>(sql`
    SELECT id, name, ${noteColumn(store, 'kind_key', "'kDefault'")} AS kind_key, ${owner} AS ownerId,
      ${noteColumn(store, 'category')} AS category, info, ${noteColumn(store, 'for_skip')} AS hiddenFrom,
      ${noteColumn(store, 'pos', 'id')} AS pos, ${columns}
    FROM {DBNICK}_agent_memory
    WHERE ${mayReach(store, actor.id)} AND ${owner} IN (${raw([0, actor.id, ...actor.groupIds.map((id) => -id)].join())}) AND ${where}`);
  const groups = rows.some(({ ownerId, hiddenFrom }) => Number(ownerId) < 0 || hiddenFrom)
    ? await store.db.rows<{ id: number; skey: string; name: string }>(
        sql`SELECT id, skey, name FROM {DBNICK}_user_group WHERE ${isAmong('id', actor.groupIds)}`,
      )
    : [];
  const ownNames = [actor.login, ...groups.map(({ skey }) => skey)];
  return rows
    .filter(({ hiddenFrom }) => !isHiddenFrom(hiddenFrom, ownNames))
    .map((row): StoredNote => {
      const ownerId = Number(row.ownerId);
      const group = groups.find(({ id }) => id === -ownerId)?.name ?? '';
      return { ...row, level: ownerId === 0 ? 'all' : ownerId < 0 ? 'group' : 'own', group };
    })
    .sort(
      (a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) || byCategory(a, b) || a.pos - b.pos || a.id - b.id,
    );
}

function described({ id, name, kind_key, level, group, category, info }: StoredNote): Omit<AgentNote, 'body'> {
  return { id, name, kind_key, level, group, category, info };
}

export async function listVisible(store: Store, actor: Actor, where = raw('TRUE')): Promise<ListedNote[]> {
  const rows = await visible(store, actor, where, sql`LENGTH(body) AS size, edit_time`);
  return rows.map((row) => ({ ...described(row), size: Number(row.size), edit_time: row.edit_time }));
}

export async function loadVisible(store: Store, actor: Actor, where: Sql): Promise<AgentNote[]> {
  return (await visible(store, actor, where, sql`body`)).map((row) => ({ ...described(row), body: row.body }));
}
