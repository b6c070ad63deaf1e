import { type Actor, holds, requireRight } from '../../../shared/access/rights.ts';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import type { RowChange } from '../../../shared/registry/changeSet.ts';
import { sha256 } from '../../base/sha256.ts';
import { conclude, type ProposedChanges } from '../guards/requests.ts';
import { UnfitChanges } from '../registry/checkChanges.ts';
import { saveChangeSet } from '../registry/saveChangeSet.ts';
import { say } from '../registry/wordings.ts';
import type { Context } from '../store/context.ts';

function grantsTo(userId: number, rows: readonly RowChange[]): RowChange[] {
  return rows
    .flatMap((change) => (change.table === 'commands' && !change.before && change.after ? change.after.id : []))
    .map((commandId) => ({
      table: 'grants',
      before: null,
      after: { id: commandId, commandId, userId, groupId: null },
    }));
}

/** A save tells its author to review or correct the changes, which the reviewer of a proposal cannot do. */
function adviseReviewer(error: unknown): never {
  throw error instanceof UnfitChanges ? new UnfitChanges('conflict', say.proposalOutdated, error.reasons) : error;
}

/**
 * Saves a proposal as its approver's change set, so History reverts it, and a tool that has changed meanwhile is a
 * conflict. With `grants`, the employee who asked gets its new commands in the same save.
 */
export async function publish(
  { store, actor }: Context,
  request: HeldRequest,
  changes: ProposedChanges,
  asker: Actor,
  grants: boolean,
): Promise<void> {
  requireRight(asker, 'saveModules');
  const holdsAll = holds(asker, 'saveRegistry');
  const rows = [...changes.rows, ...(grants && !holdsAll ? grantsTo(asker.id, changes.rows) : [])];
  // Should this process die before the request is marked, a second approval finds the save made.
  const token = sha256(`request ${request.id} ${request.at} ${request.revision}`).slice(0, 32);
  const { id } = await saveChangeSet(store, actor, { ...changes, rows, token }).catch(adviseReviewer);
  const answer = { published: { changeSetId: id, isGranted: grants || holdsAll } };
  await store.db.transaction((db) => conclude(db, request, { state: 'approved', login: actor.login, answer }));
}
