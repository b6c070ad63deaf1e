import type { PaletteOptions } from '@mui/material';

declare module '@mui/material/styles' {
  interface TypeBackground {
    /** Bars, side panes and table headers. */
    chrome: string;
  }
}

// Every `main` and text colour keeps a contrast of 4.5 on the chrome and on a selected row, so any may colour text.
export const light: PaletteOptions = {
  primary: { main: '#2454cc' },
  secondary: { main: '#6d3fc4' },
  success: { main: '#146c3a' },
  warning: { main: '#8a5200' },
  error: { main: '#b8232f' },
  info: { main: '#0a6491' },
  text: { primary: '#1b1f27', secondary: '#545c6a', disabled: '#666e7c' },
  background: { default: '#ffffff', paper: '#ffffff', chrome: '#f5f6f8' },
  divider: '#dfe2e8',
  action: { active: '#545c6a', hover: 'rgba(27, 31, 39, 0.05)', selected: 'rgba(36, 84, 204, 0.1)' },
};

// MUI's `dark` shade is a hovered button's, which must get lighter here to keep its dark text readable.
export const dark: PaletteOptions = {
  primary: { main: '#8db0ff', dark: '#a9c3ff', contrastText: '#0d1526' },
  secondary: { main: '#c2a6ff' },
  success: { main: '#66cf91' },
  warning: { main: '#e9b558' },
  error: { main: '#ff9191', dark: '#ffadad', contrastText: '#260d0d' },
  info: { main: '#6fc3ee' },
  text: { primary: '#e4e7ec', secondary: '#a5adbb', disabled: '#8e96a4' },
  background: { default: '#1c1f25', paper: '#1c1f25', chrome: '#16181d' },
  divider: '#31353e',
  action: { active: '#a5adbb', hover: 'rgba(228, 231, 236, 0.06)', selected: 'rgba(141, 176, 255, 0.15)' },
};
