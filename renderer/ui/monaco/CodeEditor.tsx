import type { ComponentType } from 'react';
import { Loading } from '../Loading.tsx';
import { lazyView } from '../lazyView.tsx';
import { withMonaco } from './load.ts';

export type CodeLanguage = 'php' | 'json' | 'mysql' | 'plaintext';

export type CodeEditorProps = {
  value: string;
  onChange?(value: string): void;
  language: CodeLanguage;
  label: string;
  readOnly?: boolean;
};

/** A code editor that fills its parent. Monaco is loaded when the first one is shown. */
export const CodeEditor: ComponentType<CodeEditorProps> = lazyView(
  async () => (await withMonaco(() => import('./TextEditor.tsx'))).TextEditor,
  <Loading />,
);
