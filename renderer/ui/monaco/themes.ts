import type { PaletteOptions, SimplePaletteColorOptions } from '@mui/material';
import type { editor } from 'monaco-editor/editor';
import { dark, light } from '../theme/palettes.ts';

/** Code takes its colours from the window's palette, where each is readable as text. */
function themeOf(base: editor.BuiltinTheme, palette: PaletteOptions): editor.IStandaloneThemeData {
  const main = (name: 'primary' | 'secondary' | 'success' | 'warning' | 'error' | 'info'): string =>
    (palette[name] as SimplePaletteColorOptions).main;
  const { primary: text = '', secondary: muted = '' } = palette.text ?? {};
  const { paper = '', chrome = '' } = palette.background ?? {};
  const tokens = {
    '': text,
    comment: muted,
    keyword: main('secondary'),
    metatag: muted,
    string: main('success'),
    'string.key': main('primary'),
    number: main('warning'),
    constant: main('warning'),
    variable: main('info'),
  };
  return {
    base,
    inherit: false,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': paper,
      'editor.foreground': text,
      'editor.lineHighlightBackground': `${text}0a`,
      'editor.lineHighlightBorder': `${text}00`,
      'editor.selectionBackground': `${main('primary')}33`,
      'editorLineNumber.foreground': palette.text?.disabled ?? muted,
      'editorLineNumber.activeForeground': text,
      'editorCodeLens.foreground': main('primary'),
      'editorWidget.background': chrome,
      'editorWidget.border': palette.divider ?? muted,
      'editorError.foreground': main('error'),
      'editorWarning.foreground': main('warning'),
      'diffEditor.insertedLineBackground': `${main('success')}14`,
      'diffEditor.insertedTextBackground': `${main('success')}1a`,
      'diffEditor.removedLineBackground': `${main('error')}12`,
      'diffEditor.removedTextBackground': `${main('error')}16`,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, text])),
      'editor.wordHighlightBackground': `${text}14`,
      'scrollbarSlider.background': `${text}24`,
      'diffEditor.unchangedRegionBackground': chrome,
      'diffEditor.unchangedRegionForeground': muted,
      'diffEditor.unchangedRegionShadow': `${text}00`,
      focusBorder: main('primary'),
    },
  };
}

export const editorThemes = { light: themeOf('vs', light), dark: themeOf('vs-dark', dark) };
