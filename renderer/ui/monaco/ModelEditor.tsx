import { editor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { EditorBox } from './EditorBox.tsx';
import { editorOptions, replaceText, useEditorTheme } from './monaco.ts';

type Props = {
  model: editor.ITextModel;
  value: string;
  onChange?(value: string): void;
  label: string;
  readOnly?: boolean;
  /** Read once, when the editor is made. */
  options?: editor.IStandaloneEditorConstructionOptions;
  onReady?(instance: editor.IStandaloneCodeEditor): void;
};

const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();

/** Shows a model and keeps it in step with `value`. The model keeps its cursor and scroll when it is shown again. */
export function ModelEditor({ model, value, onChange, label, readOnly = false, options, onReady }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [instance, setInstance] = useState<editor.IStandaloneCodeEditor>();
  /** Texts given to `onChange` that have not come back yet. One that comes late must not undo later typing. */
  const echoes = useRef<string[]>([]);
  const isReplacing = useRef(false);
  useEditorTheme();

  const create = useEffectEvent(() =>
    editor.create(box.current as HTMLElement, { ...editorOptions, ...options, model: null, ariaLabel: label }),
  );
  const ready = useEffectEvent((shown: editor.IStandaloneCodeEditor) => onReady?.(shown));
  const changed = useEffectEvent((text: string) => {
    echoes.current.push(text);
    onChange?.(text);
  });

  useEffect(() => {
    const created = create();
    setInstance(created);
    // After the effects below have cleaned up, since they still need it.
    return () => queueMicrotask(() => created.dispose());
  }, []);

  useEffect(() => {
    const echo = echoes.current.indexOf(value);
    echoes.current = echo < 0 ? [] : echoes.current.slice(echo + 1);
    if (echo >= 0) return;
    isReplacing.current = true;
    replaceText(model, value);
    isReplacing.current = false;
  }, [model, value]);

  useEffect(() => {
    if (!instance) return;
    instance.setModel(model);
    instance.restoreViewState(viewStates.get(model) ?? null);
    const listener = instance.onDidChangeModelContent(() => isReplacing.current || changed(model.getValue()));
    ready(instance);
    return () => {
      listener.dispose();
      viewStates.set(model, instance.saveViewState());
      echoes.current = [];
    };
  }, [instance, model]);

  useEffect(() => instance?.updateOptions({ readOnly, ariaLabel: label }), [instance, readOnly, label]);

  return <EditorBox ref={box} />;
}
