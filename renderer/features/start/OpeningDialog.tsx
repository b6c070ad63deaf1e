import { Button, Dialog, DialogActions, DialogContent, DialogTitle, LinearProgress } from '@mui/material';
import { type ReactNode, useEffect, useState } from 'react';
import { useOpening } from '../../model/hostState.ts';
import { common } from '../../platform/common.ts';
import { t } from './messages.ts';
import { SshSteps } from './SshSteps.tsx';

/** Most stores open sooner, and a dialog that flashes makes the wait feel longer. */
const SLOW_MS = 800;

/** Says which recent store is being opened and how far that has come, and lets the person give up. */
export function OpeningDialog(): ReactNode {
  const { progress, cancel } = useOpening();
  const name = progress?.name;
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = name === undefined ? undefined : setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, [name]);
  if (name === undefined || !isSlow) return null;
  return (
    <Dialog open fullWidth onClose={(_event, reason) => reason !== 'backdropClick' && cancel?.()}>
      <DialogTitle sx={{ overflowWrap: 'anywhere' }}>{t('opening', { name })}</DialogTitle>
      <DialogContent>{progress?.step ? <SshSteps /> : <LinearProgress aria-label={common('loading')} />}</DialogContent>
      <DialogActions>
        <Button variant="outlined" onClick={cancel}>
          {common('cancel')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
