import { Box, Button, type ButtonProps, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import type { ReactNode } from 'react';
import { common } from '../platform/common.ts';

type Props = {
  title: string;
  /** The main button. It brings Cancel with it, and both come after `actions`. */
  submit?: ButtonProps;
  actions?: ReactNode;
  /** An error or a result, kept in view however long the form is. */
  outcome?: ReactNode;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
};

/** A dialog of fields. Enter submits it, and a stray click beside it does not throw away what was typed. */
export function FormDialog({ title, submit, actions, outcome, onSubmit, onClose, children }: Props): ReactNode {
  return (
    <Dialog open fullWidth onClose={(_event, reason) => reason !== 'backdropClick' && onClose()}>
      <Box
        component="form"
        sx={{ display: 'contents' }}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <DialogTitle>{title}</DialogTitle>
        <DialogContent sx={{ display: 'flex', flexDirection: 'column', gap: 2 }}>{children}</DialogContent>
        <Box sx={{ px: 2.5, pb: 2, '&:empty': { display: 'none' } }}>{outcome}</Box>
        <DialogActions>
          {actions}
          {submit && (
            <>
              <Button variant="outlined" onClick={onClose}>
                {common('cancel')}
              </Button>
              <Button type="submit" variant="contained" {...submit} />
            </>
          )}
        </DialogActions>
      </Box>
    </Dialog>
  );
}
