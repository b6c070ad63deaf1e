import { styled } from '@mui/material';
import { tickStyle } from '../../../ui/theme/Tick.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import groupIcon from './group.svg';

export const ROW_HEIGHT = 28;
export const HEADER_HEIGHT = 62;
export const NAMES_WIDTH = 300;
export const ASK_WIDTH = 76;
export const COLUMN_WIDTH = 96;

/** One style sheet for the whole grid: a style of its own for each of hundreds of cells would slow scrolling. */
export const GridFrame = styled('div')(({ theme }) => {
  const { palette } = theme.vars;
  const line = `1px solid ${palette.divider}`;
  return {
    flex: 1,
    minHeight: 0,
    overflow: 'auto',
    outline: 'none',
    userSelect: 'none',
    '& *': { boxSizing: 'border-box' },
    '& [role="row"]': {
      position: 'absolute',
      display: 'flex',
      width: '100%',
      height: ROW_HEIGHT,
      borderBottom: line,
      backgroundColor: palette.background.default,
      '& > *': { flex: 'none' },
      '&.node': { backgroundColor: palette.background.chrome, fontWeight: 600 },
      '&.head': { position: 'sticky', top: 0, zIndex: 2, height: HEADER_HEIGHT },
    },
    '& .name': {
      position: 'sticky',
      left: 0,
      zIndex: 1,
      display: 'flex',
      alignItems: 'center',
      gap: 6,
      width: NAMES_WIDTH,
      height: '100%',
      padding: '0 12px',
      borderRight: line,
      background: 'inherit',
      whiteSpace: 'nowrap',
      '& svg': { flex: 'none', color: palette.text.secondary },
    },
    '& .ask': {
      position: 'sticky',
      left: NAMES_WIDTH,
      zIndex: 1,
      display: 'grid',
      placeContent: 'center',
      justifyItems: 'center',
      gap: 2,
      width: ASK_WIDTH,
      height: '100%',
      borderRight: line,
      background: 'inherit',
      textAlign: 'center',
      '& [data-tick]': { borderRadius: '50%' },
    },
    '& .command': mono,
    '& [data-tick]': tickStyle(theme),
    '& :is(.cell, .ask):not(:hover) [data-tick]::after': { content: 'none' },
    // A mask, since making and dropping an SVG element for half of the cells would slow filtering and scrolling.
    '& .inherited::before': {
      content: '""',
      width: 11,
      height: 11,
      backgroundColor: 'currentColor',
      mask: `url("${groupIcon}") 0 0 / contain`,
    },
    '& .partly::before': { opacity: 0.45 },
    '& .note': { color: palette.text.secondary, fontSize: 11, fontWeight: 400 },
    // Nothing in a cell is positioned or clipped, since each such element is a layer that the browser paints apart.
    '& .cell': {
      display: 'grid',
      placeItems: 'center',
      width: COLUMN_WIDTH,
      height: '100%',
      color: palette.text.secondary,
      '&.lastGroup': { borderRight: line },
      '& > *, &::before': { gridArea: '1 / 1' },
      '& .aside': { justifySelf: 'start', marginLeft: COLUMN_WIDTH / 2 + 12, pointerEvents: 'none' },
      '& svg.aside': { color: palette.warning.main },
      '&.unsaved::before': {
        content: '""',
        marginRight: 32,
        width: 6,
        height: 6,
        borderRadius: '50%',
        backgroundColor: palette.warning.main,
      },
    },
    '& .head .cell': {
      display: 'flex',
      flexDirection: 'column',
      justifyContent: 'center',
      overflow: 'hidden',
      gap: 2,
      padding: '0 4px',
      color: palette.text.primary,
      fontSize: 12,
      lineHeight: '14px',
      textAlign: 'center',
      cursor: 'pointer',
      '& .title': {
        display: '-webkit-box',
        WebkitBoxOrient: 'vertical',
        WebkitLineClamp: 2,
        overflow: 'hidden',
        overflowWrap: 'anywhere',
      },
      '& .note': { display: 'flex', alignItems: 'center', gap: 3, maxWidth: '100%', whiteSpace: 'nowrap' },
    },
    '& .cell:hover, & [role="row"]:not(.head):hover': {
      backgroundImage: `linear-gradient(${palette.action.hover} 0 0)`,
    },
    '& .cell.active': { backgroundColor: palette.action.selected },
    '&:focus-visible .cell.active': { outline: `1px solid ${palette.primary.main}`, outlineOffset: -1 },
  };
});
