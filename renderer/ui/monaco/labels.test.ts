import source from 'monaco-editor/editor/browser/widget/diffEditor/features/hideUnchangedRegionsFeature?raw';
import { expect, test } from 'vitest';
import { LABELS } from './labels.ts';

test('each label has the number that Monaco knows it by', () => {
  for (const [number, { en }] of Object.entries(LABELS)) expect(source).toContain(`localize(${number}, '${en}'`);
});
