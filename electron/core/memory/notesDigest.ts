import { createHash } from 'node:crypto';
import type { AgentNote } from '../../../shared/api/memory.ts';

/** The subject of the refusal for a call whose `notesRead` is out of date. Nothing has run. */
export const NOTES_CHANGED = 'critical notes';

export function notesDigest(notes: readonly AgentNote[]): string {
  return createHash('sha256').update(JSON.stringify(notes)).digest('hex');
}
