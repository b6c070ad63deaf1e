import { Button, Dialog, DialogActions, DialogTitle, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { Gap } from '../../../shared/access/accessFlags.ts';
import { isCatalogRight } from '../../../shared/access/catalogRights.ts';
import { keyOfHolder } from '../../../shared/access/people.ts';
import { useAccess } from '../../model/people/queries.ts';
import { common } from '../../platform/common.ts';
import { CatalogRights } from './CatalogRights.tsx';
import { holdersOf } from './holders.ts';
import { t } from './messages.ts';
import { useAccessState } from './state.ts';

export function CatalogRightsDialog({ gap }: { gap: Gap }): ReactNode {
  const holder = holdersOf(useAccess().people).find(({ key }) => key === keyOfHolder(gap.holder));
  const close = (): void => useAccessState.setState({ sectionsGap: null });
  if (!holder) return null;
  return (
    <Dialog open fullWidth onClose={close}>
      <DialogTitle>{t('sectionsOf', { name: holder.name })}</DialogTitle>
      <Stack sx={{ height: 400, minHeight: 0, px: 0.5 }}>
        <CatalogRights holder={holder} first={gap.operations.find(isCatalogRight)} />
      </Stack>
      <DialogActions>
        <Button variant="contained" onClick={close}>
          {common('close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
