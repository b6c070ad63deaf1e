import type { Catalog } from '../sql/catalog.ts';
import type { Restorable } from './wayBack.ts';

/** The rows that each kind of statement takes back. */
const TAKES_BACK = { INSERT: 'removed', UPDATE: 'changed', DELETE: 'added' } as const;

/** Adds to a record's notes the triggers that its way back fires. They need not be those that its call fired. */
export async function noteTriggers(
  catalog: Catalog,
  { parts, notes }: Pick<Restorable, 'parts' | 'notes'>,
): Promise<void> {
  const unrecorded = new Set(notes.unrecorded);
  for (const part of parts)
    for (const { name, event } of await catalog.triggersOf(part.table))
      if (part[TAKES_BACK[event]] > 0) unrecorded.add(`the trigger ${name}`);
  notes.unrecorded = [...unrecorded];
}
