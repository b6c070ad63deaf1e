import { styled } from '@mui/material';
import { Check, Minus } from 'lucide-react';
import type { MouseEventHandler, ReactNode } from 'react';

const Square = styled('span')(({ theme: { vars } }) => ({
  flex: 'none',
  position: 'relative',
  display: 'inline-grid',
  placeItems: 'center',
  boxSizing: 'border-box',
  width: 16,
  height: 16,
  border: `1px solid ${vars.palette.text.disabled}`,
  borderRadius: 4,
  color: vars.palette.primary.main,
  cursor: 'pointer',
  '&::after': { content: '""', position: 'absolute', inset: -6 },
  '&:not([data-tick="false"])': {
    borderColor: vars.palette.primary.main,
    backgroundColor: vars.palette.primary.main,
    color: vars.palette.primary.contrastText,
  },
  '&[data-fixed]': { cursor: 'default', opacity: 0.55 },
}));

type Props = { checked: boolean | 'mixed'; onClick?: MouseEventHandler; children?: ReactNode };

/** The look of a checkbox, for virtual rows and cells that carry the role and the keys themselves. */
export function Tick({ checked, onClick, children }: Props): ReactNode {
  const Mark = checked === 'mixed' ? Minus : Check;
  return (
    <Square aria-hidden data-tick={checked} data-fixed={onClick ? undefined : ''} onClick={onClick}>
      {checked ? <Mark size={12} strokeWidth={3} /> : children}
    </Square>
  );
}
