import { type ReactNode, useEffect } from 'react';
import { RowHistoryDialog } from './RowHistoryDialog.tsx';
import { useChangeDialogs } from './state.ts';
import { UndoDialog } from './UndoDialog.tsx';

/** One on each screen that shows changes, so that a dialog outlives the row that opened it. */
export function ChangeDialogs(): ReactNode {
  const { undo, row } = useChangeDialogs();
  useEffect(() => () => useChangeDialogs.setState({}, true), []);
  return (
    <>
      {undo && <UndoDialog of={undo} onClose={() => useChangeDialogs.setState({ undo: undefined })} />}
      {row && <RowHistoryDialog start={row} onClose={() => useChangeDialogs.setState({ row: undefined })} />}
    </>
  );
}
