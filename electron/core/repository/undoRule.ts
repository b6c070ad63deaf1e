import { requireRight } from '../../../shared/access/rights.ts';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import type { Context } from '../store/context.ts';
import { OpenSections } from './sections.ts';

/** An undo is a write too: it takes the flag that the call took. */
export async function requireMayUndoRecord(
  { store, actor }: Context,
  { command, params }: JournalEntry,
): Promise<void> {
  if (command !== 'repo_write') return;
  requireRight(actor, 'writeSections');
  const { repo, action } = JSON.parse(params);
  (await OpenSections.of(store, actor)).section(repo, action);
}
