import { type ReactNode, useEffect } from 'react';
import { lazyView } from '../../ui/lazyView.tsx';
import { closeChangeDialogs, useChangeDialogs } from '../undo/state.ts';

const UndoDialog = lazyView(async () => (await import('../undo/UndoDialog.tsx')).UndoDialog);
const HistoryDialog = lazyView(async () => (await import('./HistoryDialog.tsx')).HistoryDialog);
const FindDialog = lazyView(async () => (await import('./FindDialog.tsx')).FindDialog);

/** One for the whole window, so that a dialog outlives the row that opened it. */
export function ChangeDialogs(): ReactNode {
  const { undo, history, finding } = useChangeDialogs();
  const set = useChangeDialogs.setState;
  useEffect(() => closeChangeDialogs, []);
  return (
    <>
      {finding !== undefined && <FindDialog start={finding} onClose={() => set({ finding: undefined })} />}
      {history && (
        <HistoryDialog key={JSON.stringify(history)} thing={history} onClose={() => set({ history: undefined })} />
      )}
      {undo && <UndoDialog key={JSON.stringify(undo)} {...undo} onClose={() => set({ undo: undefined })} />}
    </>
  );
}
