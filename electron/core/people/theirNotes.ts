import { hiddenNames, isHiddenFrom, namesToHideBy } from '../../../shared/access/hiddenFrom.ts';
import { groupIdsOf, type People, type User } from '../../../shared/access/people.ts';
import { CRITICAL } from '../../../shared/api/memory.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { raw, sql } from '../database/sql.ts';
import { hasNoteColumn, ownerExpression } from '../registry/noteColumns.ts';
import { hasTable } from '../registry/storedRows.ts';
import { requireFit } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

/** Whether a note that is not critical is written for this employee's agent. */
export async function hasOrdinaryNotes(store: Store, people: People, user: User): Promise<boolean> {
  if (!hasTable(store, 'notes')) return false;
  const notes = await store.db.rows<{ hiddenFrom: string }>(sql`
    SELECT DISTINCT ${raw(hasNoteColumn(store, 'for_skip') ? 'for_skip' : "''")} AS hiddenFrom FROM {DBNICK}_agent_memory
    WHERE ${ownerExpression(store)} IN (${raw([0, user.id, ...groupIdsOf(user).map((id) => -id)].join())})
      AND ${hasNoteColumn(store, 'kind_key') ? sql`kind_key <> ${CRITICAL}` : raw('TRUE')}`);
  return notes.some(({ hiddenFrom }) => !isHiddenFrom(hiddenFrom, namesToHideBy(people, user)));
}

/** Notes are hidden by a login or a group's key, so they learn a new one before it is taken. */
export async function keepNotesHidden(store: Store, oldName: string, newName: string): Promise<void> {
  if (!hasNoteColumn(store, 'for_skip')) return;
  const hiding = await store.db.rows<{ id: number; name: string; hiddenFrom: string }>(
    sql`SELECT id, name, for_skip AS hiddenFrom FROM {DBNICK}_agent_memory WHERE for_skip <> ''`,
  );
  for (const { id, name, hiddenFrom } of hiding) {
    if (!isHiddenFrom(hiddenFrom, [oldName]) || isHiddenFrom(hiddenFrom, [newName])) continue;
    if (hiddenNames(newName)[0] !== newName) throw new Refusal('invalid', say.keyHidesNote(name));
    requireFit(store.coreSchema, 'agent_memory', { for_skip: `${hiddenFrom}, ${newName}` });
    await store.db.run(
      sql`UPDATE {DBNICK}_agent_memory SET for_skip = CONCAT(for_skip, ', ', ${newName}) WHERE id = ${id}`,
    );
  }
}
