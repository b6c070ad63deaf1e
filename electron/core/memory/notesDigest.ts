import type { AgentNote } from '../../../shared/api/memory.ts';
import { sha256 } from '../../base/sha256.ts';

/** The subject of the refusal for a call whose `notesRead` is out of date. Nothing has run. */
export const NOTES_CHANGED = 'critical notes';

export function notesDigest(notes: readonly AgentNote[]): string {
  return sha256(JSON.stringify(notes));
}
