import type { SaveResult } from '../../../shared/api/registry.ts';
import { applyChanges } from '../../../shared/registry/changeSet.ts';
import { clearDraft, useDraft } from '../../model/draft/draftState.ts';
import { toSend } from '../../model/draft/draftSteps.ts';
import { notesQueries, registryQuery } from '../../model/draft/registry.ts';
import { followNewIds } from '../../model/draft/reveal.ts';
import { archiveQueries, historyQueries, toolsQueries, unitsQueries } from '../../model/queryGroups.ts';
import { sessionQuery } from '../../model/session.ts';
import { call } from '../../platform/api.ts';
import { notify } from '../../platform/notify.tsx';
import { flushPersisted } from '../../platform/persisted.ts';
import { invalidate, queryClient } from '../../platform/queryClient.ts';
import { t } from './messages.ts';

/** Shows the store as a save left it. `alongside` runs in the same moment, so that no frame shows one without the other. */
export async function showSaved(
  { written, afterWriteError }: SaveResult,
  text: string,
  alongside?: () => void,
): Promise<void> {
  await queryClient.cancelQueries({ queryKey: registryQuery.queryKey, exact: true });
  // With nothing written, the store was ahead of what the window knew.
  await invalidate(notesQueries, ...(written.length === 0 ? [registryQuery] : []));
  queryClient.setQueryData(registryQuery.queryKey, (registry) => registry && applyChanges(registry, written));
  alongside?.();
  notify(afterWriteError ? `${text}\n${afterWriteError}` : text, { tone: afterWriteError ? 'error' : 'success' });
  void invalidate(registryQuery, historyQueries, toolsQueries, unitsQueries, sessionQuery, archiveQueries);
}

let isSaving = false;

async function sendDraft(summary: string): Promise<void> {
  const { rows } = useDraft.getState();
  const token = useDraft.getState().token ?? crypto.getRandomValues(new Uint32Array(3)).join('-');
  useDraft.setState({ token });
  await flushPersisted();
  const result = await call('registry.save', { summary, rows: toSend(rows), token });
  await showSaved(result, t(result.id === null ? 'alreadySaved' : 'saved'), () => {
    followNewIds(result.newIds);
    clearDraft(rows);
  });
}

export function saveDraft(summary: string): Promise<void> {
  isSaving = true;
  return sendDraft(summary).finally(() => {
    isSaving = false;
  });
}

/** Drops a draft that the store turns out to have, though the answer to its save never came. True if it did. */
export async function forgetDraftIfSaved(): Promise<boolean> {
  const { token } = useDraft.getState();
  if (token === null || isSaving) return false;
  // Where the store cannot be asked, the token still keeps a second save from writing twice.
  const wasSaved = await call('registry.wasSaved', { token }).catch(() => false);
  if (!wasSaved || useDraft.getState().token !== token) return false;
  clearDraft();
  notify(t('saved'));
  return true;
}
