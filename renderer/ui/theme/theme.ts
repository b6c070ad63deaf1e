import { createTheme, useColorScheme } from '@mui/material';
import type {} from '@mui/material/themeCssVarsAugmentation';
import { components } from './components.ts';
import { dark, light } from './palettes.ts';

export const MONO_FONT = '"JetBrains Mono Variable", ui-monospace, monospace';

/** For `sx`: names, code and data. */
export const mono = { fontFamily: MONO_FONT, fontSize: 12, fontVariantLigatures: 'none' } as const;

export const theme = createTheme({
  cssVariables: { colorSchemeSelector: '[data-scheme="%s"]' },
  colorSchemes: { light: { palette: light }, dark: { palette: dark } },
  shape: { borderRadius: 6 },
  typography: {
    fontFamily: '"Inter Variable", system-ui, sans-serif',
    fontSize: 13,
    h4: { fontSize: 24, fontWeight: 600, letterSpacing: '-0.02em' },
    h5: { fontSize: 17, fontWeight: 600, letterSpacing: '-0.01em' },
    h6: { fontSize: 15, fontWeight: 600 },
    subtitle1: { fontSize: 14, fontWeight: 600, lineHeight: 1.5 },
    subtitle2: { fontSize: 13, fontWeight: 600, lineHeight: 1.5 },
    body1: { fontSize: 13 },
    body2: { fontSize: 13 },
    caption: { fontSize: 12, lineHeight: 1.45 },
    overline: { fontSize: 11, fontWeight: 600, letterSpacing: '0.05em', lineHeight: 1.5 },
    button: { fontSize: 13, fontWeight: 500, textTransform: 'none' },
  },
  components,
});

export function useIsDark(): boolean {
  return useColorScheme().colorScheme === 'dark';
}
