import { editor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { CodeEditorProps } from './CodeEditor.tsx';
import { ModelEditor } from './ModelEditor.tsx';

export function TextEditor({ language, ...rest }: CodeEditorProps): ReactNode {
  const [model, setModel] = useState<editor.ITextModel>();
  const create = useEffectEvent((shownAs: string) => editor.createModel(rest.value, shownAs));
  useEffect(() => {
    const created = create(language);
    setModel(created);
    return () => void setTimeout(() => created.dispose());
  }, [language]);
  return model && <ModelEditor model={model} {...rest} />;
}
