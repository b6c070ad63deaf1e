import { editor, KeyCode, KeyMod, Range } from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/mysql/register';
import 'monaco-editor/languages/definitions/php/register';
import 'monaco-editor/languages/features/json/register';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { useLayoutEffect } from 'react';
import { MONO_FONT, useIsDark } from '../theme/theme.ts';
import { editorThemes } from './themes.ts';

self.MonacoEnvironment = { getWorker: (_id, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()) };

for (const [name, theme] of Object.entries(editorThemes)) editor.defineTheme(name, theme);

// These belong to the window: rehearse, run and search.
editor.addKeybindingRules(
  [KeyCode.Enter, KeyMod.Shift | KeyCode.Enter, KeyCode.KeyK].map((key) => ({
    keybinding: KeyMod.CtrlCmd | key,
    command: null,
  })),
);

const FONT_SIZE = 12.5;

// Widths measured before the font arrived would put the cursor beside the text.
void document.fonts.load(`${FONT_SIZE}px ${MONO_FONT}`, 'aя').then(() => editor.remeasureFonts());

export const editorOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: MONO_FONT,
  fontSize: FONT_SIZE,
  lineHeight: 19,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  // The panes are narrower than most code.
  wordWrap: 'on',
  wrappingIndent: 'indent',
  stickyScroll: { enabled: false },
  bracketPairColorization: { enabled: false },
  // Cyrillic letters are ordinary text here, not look-alikes.
  unicodeHighlight: { ambiguousCharacters: false },
  unusualLineTerminators: 'off',
  // A plain text area is what screen readers and the window's shortcuts recognise as typing.
  editContext: false,
} as const satisfies editor.IEditorOptions;

export function useEditorTheme(): void {
  const isDark = useIsDark();
  useLayoutEffect(() => editor.setTheme(isDark ? 'dark' : 'light'), [isDark]);
}

/** Gives a model this text as one step that can be undone, touching only the part that differs so that the cursor stays. */
export function replaceText(model: editor.ITextModel, text: string): void {
  const [current, wanted] = [model.getValue(), text.replace(/\r\n?|\n/g, model.getEOL())];
  if (current === wanted) return;
  const shorter = Math.min(current.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && current[head] === wanted[head]) head++;
  head = head === 0 ? 0 : current.lastIndexOf('\n', head - 1) + 1;
  while (tail < shorter - head && current.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  // Whole lines, so that neither a surrogate pair nor a line end is cut in two.
  const lineEnd = current.indexOf(model.getEOL(), current.length - tail);
  tail = lineEnd < 0 ? 0 : current.length - lineEnd;
  const range = Range.fromPositions(model.getPositionAt(head), model.getPositionAt(current.length - tail));
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: wanted.slice(head, wanted.length - tail) }], () => null);
  model.pushStackElement();
}
