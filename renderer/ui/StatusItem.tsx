import { Box, ButtonBase, Tooltip } from '@mui/material';
import type { LucideIcon } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';

type Props = {
  icon?: LucideIcon;
  tone?: 'success' | 'warning' | 'error' | 'info';
  /** A tooltip. */
  hint?: string;
  onClick?: (event: MouseEvent<HTMLElement>) => void;
  children: ReactNode;
};

export function StatusItem({ icon: Icon, tone, hint, onClick, children }: Props): ReactNode {
  const sx = {
    display: 'inline-flex',
    alignItems: 'center',
    gap: 0.625,
    height: '100%',
    px: 1,
    font: 'inherit',
    minWidth: 0,
    '& > svg': { flex: 'none' },
    color: tone ? `${tone}.main` : 'text.secondary',
  };
  const content = (
    <>
      {Icon && <Icon size={13} />}
      <Box component="span" sx={{ overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' }}>
        {children}
      </Box>
    </>
  );
  return (
    <Tooltip title={hint} describeChild>
      {onClick ? (
        <ButtonBase onClick={onClick} sx={{ ...sx, '&:hover': { bgcolor: 'action.hover' } }}>
          {content}
        </ButtonBase>
      ) : (
        <Box sx={sx}>{content}</Box>
      )}
    </Tooltip>
  );
}
