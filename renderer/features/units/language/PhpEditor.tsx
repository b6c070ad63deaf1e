import { useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { editor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import type { Finding } from '../../../../shared/check/finding.ts';
import type { CatalogNode } from '../../../../shared/registry/registry.ts';
import { useActions } from '../../../model/actions.ts';
import { useChecked } from '../../../model/units/checked.ts';
import { useUnitView } from '../../../model/units/openModule.ts';
import { storeTablesQuery } from '../../../model/units/queries.ts';
import { notify } from '../../../platform/notify.tsx';
import { ModelEditor } from '../../../ui/monaco/ModelEditor.tsx';
import { t } from '../messages.ts';
import { useMayFix } from '../problems/applyFix.ts';
import { registerLenses, tryAtCursor } from './lenses.ts';
import { markFindings, registerQuickFixes } from './markers.ts';
import { modelOf } from './models.ts';
import { registerNavigation } from './providers.ts';

registerNavigation();
registerLenses();
registerQuickFixes();

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  // Fields, tables and columns are all named inside strings, where stray words of the file would be noise.
  quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
  wordBasedSuggestions: 'off',
  // Enter after a whole word, as at the end of a line of SQL, starts a new line.
  acceptSuggestionOnEnter: 'smart',
  codeLensFontFamily: 'Inter Variable',
  codeLensFontSize: 11,
};

const bases = new WeakMap<editor.ITextModel, Props['base']>();

type Props = {
  file: string;
  tool: CatalogNode | undefined;
  value: string;
  /** The saved text that `value` started from. */
  base: string | null | undefined;
  onChange(value: string): void;
  readOnly: boolean;
};

/** The editor of one file. It is mounted anew for another. */
export function PhpEditor({ file, tool, value, base, onChange, readOnly }: Props): ReactNode {
  const [model] = useState(() => modelOf(file, value));
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  const findings = useChecked((state) => state.findings);
  const cursorTarget = useUnitView((state) => state.cursorTarget);
  const mayFix = useMayFix();
  // Completion reads the tables from the cache.
  useQuery(storeTablesQuery);
  useActions([
    {
      id: 'module.try',
      label: t('tryAtCursor'),
      icon: Play,
      shortcut: 'F6',
      disabled: !tool,
      run: () => instance && tryAtCursor(instance),
    },
  ]);

  // Before the editor takes the new text as one more step: undoing that would remove somebody else's work unseen.
  useLayoutEffect(() => {
    const isReloaded = bases.has(model) && bases.get(model) !== base && value === base && model.getValue() !== value;
    bases.set(model, base);
    if (!isReloaded) return;
    const view = instance?.saveViewState();
    model.setValue(value);
    instance?.restoreViewState(view ?? null);
    notify(t('reloaded', { file }), { tone: 'info' });
  }, [model, instance, file, value, base]);

  const offered = useEffectEvent((finding: Finding) => ({ ...finding, fixes: finding.fixes.filter(mayFix) }));
  useEffect(() => {
    markFindings(model, (findings ?? []).filter((finding) => finding.file === file).map(offered));
  }, [model, file, findings]);

  useEffect(() => {
    if (!instance || cursorTarget?.file !== file) return;
    if (cursorTarget.line !== undefined) {
      const position = { lineNumber: cursorTarget.line, column: cursorTarget.column ?? 1 };
      instance.setPosition(position);
      instance.revealPositionInCenter(position);
    }
    instance.focus();
    useUnitView.setState({ cursorTarget: undefined });
  }, [instance, cursorTarget, file]);

  return (
    <ModelEditor
      model={model}
      value={value}
      onChange={onChange}
      label={t('codeOf', { file })}
      readOnly={readOnly}
      options={OPTIONS}
      onReady={setInstance}
    />
  );
}
