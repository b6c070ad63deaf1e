import { Immer } from 'immer';
import { type AnyRow, diffRegistry, type RowChange } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { withDescendants } from '../../../shared/registry/registryEdits.ts';
import type { RegistryTable } from '../../../shared/registry/tables.ts';
import { withoutChanges } from '../../../shared/registry/takeBack.ts';
import { notify } from '../../platform/notify.tsx';
import { currentSession } from '../session.ts';
import { setDraftRows, useDraft } from './draftState.ts';
import { withEdits } from './draftSteps.ts';
import { t } from './messages.ts';
import { readOnlyReason } from './readOnly.ts';
import { currentRegistry, savedRegistry } from './registry.ts';

// Freezing would visit every row of the registry.
const { produce } = new Immer({ autoFreeze: false });

/**
 * Makes these changes to the registry as it is shown, as one step of the draft that `label` names. Deleting a row
 * deletes what is under it.
 */
export function editRows(label: string, changes: readonly RowChange[], typingIn?: string): void {
  const reason = readOnlyReason(currentSession());
  if (reason) notify(reason, { tone: 'warning' });
  else
    setDraftRows(
      label,
      withEdits(savedRegistry(), useDraft.getState().rows, withDescendants(currentRegistry(), changes)),
      typingIn,
    );
}

/** The same for a recipe that changes the registry in place. */
export function editRegistry(label: string, recipe: (registry: Registry) => void): void {
  const registry = currentRegistry();
  const edited = produce(registry, (draft) => void recipe(draft));
  editRows(label, diffRegistry(registry, edited));
}

export function useDraftChanges(): RowChange[] {
  return useDraft((draft) => draft.rows);
}

/** Takes the draft's changes of these rows back. */
export function discardChanges(table: RegistryTable, rows: readonly AnyRow[]): void {
  const targets = rows.map((row) => ({ table, row }));
  setDraftRows(t('discard'), withoutChanges(savedRegistry(), useDraft.getState().rows, targets));
}
