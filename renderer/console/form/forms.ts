import { difference } from 'es-toolkit';
import { persisted } from '../../ui/persisted.ts';
import { EMPTY_FORM, type Form } from './form.ts';
import { dropKeptFile } from './keptFiles.ts';

const useForms = persisted<Record<string, Form>>('console-forms', {});

export function useForm(key: string): Form {
  return useForms((forms) => forms[key] ?? EMPTY_FORM);
}

function fileIds(form: Form): string[] {
  return [...Object.values(form.rowFiles), ...form.attachments].map(({ id }) => id);
}

export function updateForm(key: string, change: (form: Form) => Form): void {
  const before = useForms.getState()[key] ?? EMPTY_FORM;
  const after = change(before);
  useForms.setState({ [key]: after });
  for (const id of difference(fileIds(before), fileIds(after))) dropKeptFile(id).catch(console.error);
}
