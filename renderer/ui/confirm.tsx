import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { common } from '../platform/common.ts';

type Question = { title: string; body?: ReactNode; confirmLabel: string; danger?: boolean };

const useAsked = create<(Question & { answer(agreed: boolean): void }) | null>(() => null);

export function confirm(question: Question): Promise<boolean> {
  useAsked.getState()?.answer(false);
  return new Promise((resolve) => {
    const answer = (agreed: boolean): void => {
      useAsked.setState(null, true);
      resolve(agreed);
    };
    useAsked.setState({ ...question, answer }, true);
  });
}

export function Confirmation(): ReactNode {
  const asked = useAsked();
  if (!asked) return null;
  const { title, body, confirmLabel, danger, answer } = asked;
  return (
    <Dialog open fullWidth maxWidth="xs" onClose={() => answer(false)}>
      <DialogTitle>{title}</DialogTitle>
      {body && <DialogContent sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>{body}</DialogContent>}
      <DialogActions>
        <Button variant="outlined" autoFocus={danger} onClick={() => answer(false)}>
          {common('cancel')}
        </Button>
        <Button
          variant="contained"
          color={danger ? 'error' : 'primary'}
          autoFocus={!danger}
          onClick={() => answer(true)}
        >
          {confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
