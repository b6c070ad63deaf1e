import type { Actor } from '../../../shared/access/rights.ts';
import type { SaveResult } from '../../../shared/api/registry.ts';
import { invert, type RowChange } from '../../../shared/registry/changeSet.ts';
import type { Side } from '../../../shared/registry/conflicts.ts';
import type { Store } from '../store/store.ts';
import { readRecord, withCurrentText } from './history.ts';
import { saveChangeSet } from './saveChangeSet.ts';

type RevertRequest = { id: number; summary: string; rows?: RowChange[]; files: Record<string, Side> };

/** Saves the opposite of an earlier save as a new entry of the history, which can be reverted in its turn. */
export async function revertChangeSet(store: Store, actor: Actor, request: RevertRequest): Promise<SaveResult> {
  const { id, summary, files: sides } = request;
  const record = await readRecord(store, id);
  const files = invert(await withCurrentText(store, record))
    .filter(({ name }) => sides[name] !== 'theirs')
    .map(({ name, before, after, current }) => ({ name, before: sides[name] === 'mine' ? current : before, after }));
  const rows = request.rows ?? invert(record.rows);
  return saveChangeSet(store, actor, { summary, rows, files, reverted: { id, record } });
}
