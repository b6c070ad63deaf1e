import type { ComponentType } from 'react';
import { Loading } from '../Loading.tsx';
import { lazyView } from '../lazyView.tsx';
import type { CodeLanguage } from './CodeEditor.tsx';
import { withMonaco } from './load.ts';

export type DiffViewProps = { before: string; after: string; language: CodeLanguage; label: string };

/** Two texts compared, side by side where there is room. It fills its parent. */
export const DiffView: ComponentType<DiffViewProps> = lazyView(
  async () => (await withMonaco(() => import('./DiffEditor.tsx'))).DiffEditor,
  <Loading />,
);
