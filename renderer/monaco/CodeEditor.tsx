import { lazy, type ReactNode, Suspense } from 'react';
import { Loading } from '../ui/Loading.tsx';
import { withMonaco } from './load.ts';

export type CodeLanguage = 'php' | 'json' | 'sql' | 'plaintext';

export type CodeEditorProps = {
  value: string;
  onChange?(value: string): void;
  language: CodeLanguage;
  label: string;
  readOnly?: boolean;
};

const TextEditor = lazy(async () => ({ default: (await withMonaco(() => import('./TextEditor.tsx'))).TextEditor }));

/** A code editor that fills its parent. Monaco is loaded when the first one is shown. */
export function CodeEditor(props: CodeEditorProps): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <TextEditor {...props} />
    </Suspense>
  );
}
