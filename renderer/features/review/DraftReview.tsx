import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import type { TableRow } from '../../../shared/registry/changeSet.ts';
import { setDraftRows, stepDraft, useDraft } from '../../model/draft/draftState.ts';
import { t as rowText } from '../../model/draft/messages.ts';
import { reveal, revealNote } from '../../model/draft/reveal.ts';
import { common } from '../../platform/common.ts';
import { notify } from '../../platform/notify.tsx';
import { t } from './messages.ts';
import { ReviewDialog } from './ReviewDialog.tsx';
import { saveDraft } from './saveDraft.ts';

export function DraftReview({ onClose }: { onClose(): void }): ReactNode {
  const { rows, note } = useDraft();
  const discardAll = (): void => {
    setDraftRows(t('discardAll'), []);
    onClose();
    notify(t('discarded'), { action: { label: rowText('undo'), run: () => stepDraft('undo') } });
  };
  const show = ({ table, row }: TableRow): void => {
    onClose();
    // After the dialog has given the focus back.
    setTimeout(() => (table === 'notes' ? revealNote(row, { focus: true }) : reveal(table, row.id, { focus: true })));
  };
  return (
    <ReviewDialog
      title={t('review')}
      saveLabel={common('save')}
      rows={rows}
      onRows={(next) => setDraftRows(t('review'), next)}
      note={note}
      onNote={(next) => useDraft.setState({ note: next })}
      onShow={show}
      extraAction={
        <Button color="error" onClick={discardAll}>
          {t('discardAll')}
        </Button>
      }
      save={(summary) => saveDraft(summary).then(onClose)}
      onClose={onClose}
    />
  );
}
