import { type CSSObject, styled, type Theme } from '@mui/material';
import type { MouseEventHandler, ReactNode } from 'react';

/** For an element with `data-tick` and, where it cannot be changed, `data-fixed`. */
export function tickStyle({ vars: { palette } }: Theme): CSSObject {
  const mark = { content: '""', border: `solid ${palette.primary.contrastText}` };
  return {
    flex: 'none',
    display: 'inline-grid',
    gridTemplate: '100% / 100%',
    placeItems: 'center',
    boxSizing: 'border-box',
    width: 16,
    height: 16,
    border: `1px solid ${palette.text.disabled}`,
    borderRadius: 4,
    color: palette.primary.main,
    cursor: 'pointer',
    '& > *, &::before, &::after': { gridArea: '1 / 1' },
    // A larger target for the pointer.
    '&::after': { content: '""', width: 26, height: 26 },
    '&:not([data-tick="false"])': { borderColor: palette.primary.main, backgroundColor: palette.primary.main },
    '&[data-tick="true"]::before': {
      ...mark,
      boxSizing: 'border-box',
      width: 5,
      height: 9,
      marginTop: -2,
      borderWidth: '0 2px 2px 0',
      rotate: '45deg',
    },
    '&[data-tick="mixed"]::before': { ...mark, width: 8, borderWidth: '0 0 2px' },
    '&[data-fixed="true"]': { cursor: 'default', opacity: 0.55 },
  };
}

const Square = styled('span')(({ theme }) => tickStyle(theme));

type Props = { checked: boolean | 'mixed'; onClick?: MouseEventHandler; children?: ReactNode };

/** The look of a checkbox, for virtual rows that carry the role and the keys themselves. Unticked, it shows `children`. */
export function Tick({ checked, onClick, children }: Props): ReactNode {
  return (
    <Square aria-hidden data-tick={checked} data-fixed={!onClick} onClick={onClick}>
      {!checked && children}
    </Square>
  );
}
