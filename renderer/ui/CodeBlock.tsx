import { Box } from '@mui/material';
import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '../platform/common.ts';
import { copy } from './copy.ts';
import { IconAction } from './IconAction.tsx';
import { mono } from './theme/theme.ts';

type Props = { text: string; label: string; maxHeight?: number | string };

export function CodeBlock({ text, label, maxHeight }: Props): ReactNode {
  return (
    <Box
      sx={{ position: 'relative', border: 1, borderColor: 'divider', borderRadius: 1, bgcolor: 'background.chrome' }}
    >
      <Box
        component="pre"
        role="region"
        aria-label={label}
        tabIndex={0}
        sx={{
          ...mono,
          m: 0,
          p: 1.25,
          pr: 4.5,
          maxHeight,
          overflow: 'auto',
          whiteSpace: 'pre-wrap',
          overflowWrap: 'anywhere',
        }}
      >
        {text}
      </Box>
      <IconAction
        icon={Copy}
        label={common('copy')}
        onClick={() => copy(text)}
        sx={{ position: 'absolute', top: 5, right: 6 }}
      />
    </Box>
  );
}
