import { editor, Uri } from 'monaco-editor/editor';

export const UNIT_SCHEME = 'unit';

/** Enough to keep undo and the cursor in every file of a session's work. */
const KEPT_MODELS = 30;

/** The longest unused come first. */
const models = new Map<string, editor.ITextModel>();

export function fileOf(uri: Uri): string {
  return uri.path.slice(1);
}

/** A file's model, made from `text` if it has none. */
export function modelOf(file: string, text: string): editor.ITextModel {
  const model =
    models.get(file) ?? editor.createModel(text, 'php', Uri.from({ scheme: UNIT_SCHEME, path: `/${file}` }));
  // On Windows an empty text would get CRLF. The file's own line ends are put back when it is saved.
  model.setEOL(editor.EndOfLineSequence.LF);
  models.delete(file);
  models.set(file, model);
  for (const [name, old] of [...models].slice(0, -KEPT_MODELS)) {
    if (!old.isAttachedToEditor() && models.delete(name)) old.dispose();
  }
  return model;
}
