import { lazy, type ReactNode, Suspense } from 'react';
import { Loading } from '../ui/Loading.tsx';
import type { CodeLanguage } from './CodeEditor.tsx';
import { withMonaco } from './load.ts';

export type DiffViewProps = { before: string; after: string; language: CodeLanguage; label: string };

const DiffEditor = lazy(async () => ({ default: (await withMonaco(() => import('./DiffEditor.tsx'))).DiffEditor }));

/** Two texts compared, side by side where there is room. It fills its parent. */
export function DiffView(props: DiffViewProps): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <DiffEditor {...props} />
    </Suspense>
  );
}
