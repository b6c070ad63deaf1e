import { Box } from '@mui/material';
import type { ReactNode, Ref } from 'react';

/** Fills its parent. Monaco sets its own pixel size, which must not keep the parent from shrinking. */
export function EditorBox({ ref }: { ref: Ref<HTMLDivElement> }): ReactNode {
  return (
    <Box sx={{ position: 'relative', flex: 1, height: '100%', minHeight: 0, minWidth: 0 }}>
      <Box ref={ref} sx={{ position: 'absolute', inset: 0, '& .monaco-editor, & textarea': { outline: 0 } }} />
    </Box>
  );
}
