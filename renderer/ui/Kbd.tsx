import { styled } from '@mui/material';

export const Kbd = styled('kbd')(({ theme }) => ({
  padding: '0 5px',
  border: `1px solid ${theme.vars.palette.divider}`,
  borderRadius: 4,
  color: theme.vars.palette.text.secondary,
  fontFamily: 'inherit',
  fontSize: 11,
  lineHeight: '16px',
  whiteSpace: 'nowrap',
}));

export function shortcutLabel(shortcut: string): string {
  const modifier = navigator.platform.startsWith('Mac') ? '⌘' : 'Ctrl';
  return shortcut
    .replace('$mod', modifier)
    .replace(/Key|Digit|Arrow/, '')
    .replace('Comma', ',');
}
