import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import { xor } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { summaryOf } from '../../../../shared/call/agentView.ts';
import { isNamedAsDeleting } from '../../../../shared/check/signatureRules.ts';
import { useSavedRegistry } from '../../../model/draft/registry.ts';
import { useNeeds } from '../../../model/people/queries.ts';
import { common } from '../../../platform/common.ts';
import { ErrorNotice } from '../../../ui/ErrorNotice.tsx';
import { Loading } from '../../../ui/Loading.tsx';
import type { CommandRow } from '../commandRows.ts';
import { t } from '../messages.ts';
import { setAskFirst } from '../queries.ts';
import { CommandChecklist } from './CommandChecklist.tsx';

/** Shows which of the unmarked commands delete, and marks those that stay ticked. */
export function DeletingDialog({ unmarked, onClose }: { unmarked: CommandRow[]; onClose(): void }): ReactNode {
  const { needs, isKnown, error } = useNeeds(useSavedRegistry());
  const [unticked, setUnticked] = useState<number[]>([]);
  const deleting = isKnown ? unmarked.filter(({ id, name }) => isNamedAsDeleting(name) || needs.get(id)?.deletes) : [];
  const chosen = deleting.map(({ id }) => id).filter((id) => !unticked.includes(id));
  const mark = (): void => {
    void setAskFirst(chosen, true);
    onClose();
  };
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle>{t('markDeletingTitle')}</DialogTitle>
      <DialogContent sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, height: 400 }}>
        <ErrorNotice error={error} />
        {!isKnown && !error && <Loading />}
        {isKnown && <Typography>{t(deleting.length > 0 ? 'markDeletingHint' : 'noneDeleting')}</Typography>}
        {deleting.length > 0 && (
          <CommandChecklist
            label={t('markDeletingTitle')}
            commands={deleting}
            isChecked={({ id }) => !unticked.includes(id)}
            onToggle={({ id }) => setUnticked(xor(unticked, [id]))}
            noteOf={({ name, descr }) => (isNamedAsDeleting(name) ? summaryOf(descr) : t('deletesInCode'))}
          />
        )}
      </DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={onClose}>
          {common('cancel')}
        </Button>
        <Button variant="contained" disabled={chosen.length === 0} onClick={mark}>
          {t('markThese', { count: chosen.length })}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
