import { requireRight } from '../../../shared/access/rights.ts';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Context } from '../store/context.ts';
import { ownNote } from './ownNotes.ts';

const NOT_OWN = {
  en: 'This note is no longer yours, so its change is not undone. Ask the owner.',
  ru: 'Эта заметка больше не ваша, поэтому её изменение не отменено. Обратитесь к владельцу.',
  uk: 'Ця нотатка більше не ваша, тому її зміну не скасовано. Зверніться до власника.',
};

/** An undo is a write too: it takes the call's right, and a note that is still the caller's own. */
export async function requireMayUndoNote({ store, actor }: Context, { command, params }: JournalEntry): Promise<void> {
  if (command === 'memory_remove') requireRight(actor, 'removeNotes');
  if (command !== 'memory_save') return;
  requireRight(actor, 'saveNotes');
  // A new note that has changed hands since is a conflict by itself.
  const { id } = JSON.parse(params);
  if (id && !(await ownNote({ store, actor }, id))?.mayChange) throw new Refusal('denied', NOT_OWN);
}
