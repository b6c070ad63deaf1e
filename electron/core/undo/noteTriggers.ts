import { groupBy } from '../../../shared/registry/tree.ts';
import type { Catalog } from '../sql/catalog.ts';
import type { Restorable } from './wayBack.ts';

/** The rows that each kind of statement takes back. */
const TAKES_BACK = { INSERT: 'removed', UPDATE: 'changed', DELETE: 'added' } as const;

/** The triggers that a record's way back fires. They need not be those that its call fired. */
export async function triggersFired(triggersOf: Catalog['triggersOf'], parts: Restorable['parts']): Promise<string[]> {
  const fired: string[] = [];
  for (const [table, own] of groupBy(parts, (part) => part.table))
    for (const { name, event } of await triggersOf(table))
      if (own.some((part) => part[TAKES_BACK[event]] > 0)) fired.push(name);
  return fired;
}

export async function noteTriggers(
  catalog: Catalog,
  { parts, notes }: Pick<Restorable, 'parts' | 'notes'>,
): Promise<void> {
  const fired = await triggersFired((table) => catalog.triggersOf(table), parts);
  notes.unrecorded = [...new Set([...notes.unrecorded, ...fired.map((name) => `the trigger ${name}`)])];
}
