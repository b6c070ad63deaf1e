import { editor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useRef } from 'react';
import type { DiffViewProps } from './DiffView.tsx';
import { EditorBox } from './EditorBox.tsx';
import { editorOptions, useEditorTheme } from './monaco.ts';

export function DiffEditor({ before, after, language, label }: DiffViewProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useEditorTheme();
  useEffect(() => {
    const instance = editor.createDiffEditor(box.current as HTMLElement, {
      ...editorOptions,
      readOnly: true,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      ignoreTrimWhitespace: false,
      renderSideBySideInlineBreakpoint: 800,
      lineDecorationsWidth: 16,
      diffWordWrap: 'on',
      hideUnchangedRegions: { enabled: before !== after, minimumLineCount: 8 },
    });
    // Monaco forgets these labels whenever another option changes, such as on a change of layout.
    for (const side of [instance.getOriginalEditor(), instance.getModifiedEditor()]) {
      const name = (): unknown =>
        side.getOption(editor.EditorOption.ariaLabel) || side.updateOptions({ ariaLabel: label });
      side.onDidChangeConfiguration(name);
      name();
    }
    const models = { original: editor.createModel(before, language), modified: editor.createModel(after, language) };
    // Made apart, so that a comparison still under way can be stopped before its texts are gone.
    const comparison = instance.createViewModel(models);
    instance.setModel(comparison);
    instance.revealFirstDiff();
    return () => {
      instance.setModel(null);
      for (const part of [comparison, instance, models.original, models.modified]) part.dispose();
    };
  }, [before, after, language, label]);
  return <EditorBox ref={box} />;
}
