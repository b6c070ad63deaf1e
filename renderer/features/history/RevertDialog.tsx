import { type ReactNode, useMemo, useState } from 'react';
import type { HistoryDetail, HistoryEntry } from '../../../shared/api/registry.ts';
import { invert, type RowChange } from '../../../shared/registry/changeSet.ts';
import type { Side } from '../../../shared/registry/conflicts.ts';
import { toSend } from '../../model/draft/draftSteps.ts';
import { ConflictCard } from '../review/ConflictCard.tsx';
import { ReviewDialog } from '../review/ReviewDialog.tsx';
import { showSaved } from '../review/saveDraft.ts';
import { FileChanges } from './FileChanges.tsx';
import { t } from './messages.ts';
import { revertEntry } from './queries.ts';

type Props = { entry: HistoryEntry; detail: HistoryDetail; onClose(): void };

/** A revert is reviewed like any save: what was changed since shows as a conflict to decide. */
export function RevertDialog({ entry, detail, onClose }: Props): ReactNode {
  const restored = useMemo(() => invert(detail.rows), [detail.rows]);
  const [rows, setRows] = useState<RowChange[]>(restored);
  const [note, setNote] = useState(t('revertOf', { summary: entry.summary }));
  const [sides, setSides] = useState<Record<string, Side>>({});
  const files = (detail.files ?? []).filter(
    ({ name, before, current }) => current !== before && sides[name] !== 'theirs',
  );
  const undecided = files.filter(({ name, after, current }) => current !== after && !sides[name]);
  const view = (
    <>
      {undecided.map(({ name }) => (
        <ConflictCard
          key={name}
          title={name}
          mine={t('fileMine')}
          theirs={t('fileTheirs')}
          onChoose={(side) => setSides({ ...sides, [name]: side })}
        />
      ))}
      <FileChanges files={files.map(({ name, before, current }) => ({ name, before: current, after: before }))} />
    </>
  );
  const save = async (summary: string): Promise<void> => {
    const result = await revertEntry({ id: entry.id, summary, rows: toSend(rows), files: sides });
    await showSaved(result, t(result.id === null ? 'alreadyReverted' : 'reverted'), onClose);
  };
  return (
    <ReviewDialog
      title={t('revertTitle')}
      saveLabel={t('revert')}
      rows={rows}
      onRows={setRows}
      note={note}
      onNote={setNote}
      restored={restored}
      files={files.length > 0 ? { view, isUndecided: undecided.length > 0 } : undefined}
      save={save}
      onClose={onClose}
    />
  );
}
