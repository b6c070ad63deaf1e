import { Alert, type AlertColor, Button, Snackbar } from '@mui/material';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Refusal } from '../../shared/util/refusal.ts';
import { common } from './common.ts';
import { errorText } from './errorText.ts';

type NoticeOptions = { tone?: AlertColor; action?: { label: string; run(): unknown } };

const useNotice = create<(NoticeOptions & { text: string; id: number }) | null>(() => null);
let lastId = 0;

/** A passing message. An error stays until it is closed, replaced or outdated. */
export function notify(text: string, options: NoticeOptions = {}): void {
  useNotice.setState({ text, id: ++lastId, ...options }, true);
}

export function notifyError(error: unknown): void {
  if (error instanceof Refusal && error.code === 'cancelled') return;
  notify(errorText(error), { tone: 'error' });
}

/** Runs what a click or a key asked for, and shows its failure. */
export async function runOrNotify(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    notifyError(error);
  }
}

function dismiss(): void {
  useNotice.setState(null, true);
}

/** For when the person has gone on: they try something else, or a dialog needs the room. */
export function dismissError(): void {
  if (useNotice.getState()?.tone === 'error') dismiss();
}

export function Notices(): ReactNode {
  const notice = useNotice();
  if (!notice) return null;
  const { id, text, tone = 'success', action } = notice;
  const button = action && (
    <Button
      color="inherit"
      onClick={() => {
        dismiss();
        action.run();
      }}
    >
      {action.label}
    </Button>
  );
  return (
    <Snackbar
      key={id}
      open
      anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
      autoHideDuration={tone === 'error' ? null : action ? 8000 : 4000}
      onClose={(_event, reason) => reason !== 'clickaway' && dismiss()}
      style={{ bottom: 36, left: 72 }}
    >
      <Alert
        severity={tone}
        role={tone === 'error' ? 'alert' : 'status'}
        action={button}
        onClose={dismiss}
        closeText={common('close')}
        sx={{
          maxWidth: 480,
          maxHeight: '40vh',
          whiteSpace: 'pre-wrap',
          border: 1,
          borderColor: 'divider',
          boxShadow: 4,
        }}
      >
        {text}
      </Alert>
    </Snackbar>
  );
}
