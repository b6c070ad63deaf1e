import { OWNER_ID } from '../../../shared/access/rights.ts';
import { readMarks } from '../registry/noteMarks.ts';
import { isAmong } from '../registry/storedRows.ts';
import type { Context } from '../store/context.ts';
import { listVisible } from './visibleNotes.ts';

/**
 * A personal note of the caller's. Its agent may change it only where it or its employee wrote it. A note from another
 * program may be the owner's, so nobody else's agent changes that.
 */
export async function ownNote(
  { store, actor }: Pick<Context, 'store' | 'actor'>,
  id: number,
): Promise<{ name: string; mayChange: boolean } | undefined> {
  const [[note], marks] = await Promise.all([listVisible(store, actor, isAmong('id', [id])), readMarks(store, [id])]);
  if (note?.level !== 'own') return undefined;
  return { name: note.name, mayChange: (marks.get(id)?.userId ?? OWNER_ID) === actor.id };
}
