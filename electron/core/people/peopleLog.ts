import type { PeopleLogEntry } from '../../../shared/access/people.ts';
import type { Actor } from '../../../shared/access/rights.ts';
import { raw, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

const SHOWN_ENTRIES = 1000;

export type PeopleChange = Pick<PeopleLogEntry, 'action' | 'subject'> & { detail?: string };

export async function logPeopleChange(store: Store, actor: Actor, change: PeopleChange): Promise<void> {
  await store.db.run(sql`
    INSERT INTO {DBNICK}_toolroom_people_log (logged_at, author_id, author, action, subject, detail)
    VALUES (${store.now()}, ${actor.id}, ${actor.login}, ${change.action}, ${change.subject}, ${change.detail ?? ''})`);
}

/** The latest changes, newest first. */
export async function readPeopleLog(store: Store): Promise<PeopleLogEntry[]> {
  return store.own.rows<PeopleLogEntry>(sql`
    SELECT id, logged_at AS time, author, action, subject, detail FROM {DBNICK}_toolroom_people_log
    ORDER BY id DESC LIMIT ${raw(String(SHOWN_ENTRIES))}`);
}
