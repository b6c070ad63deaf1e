import { difference, mapValues, omitBy } from 'es-toolkit';
import { hasSecretKey, isSecretName } from '../../../../shared/util/secrets.ts';
import { persisted } from '../../../platform/persisted.ts';
import type { Entries } from './entries.ts';
import { EMPTY_FORM, type Form } from './form.ts';
import { dropKeptFile } from './keptFiles.ts';

function withoutSecrets(form: Form): Form {
  return {
    ...form,
    entries: omitBy(form.entries, (entry, name) => isSecretName(String(name)) || hasSecretKey(entry.text)) as Entries,
    json: hasSecretKey(form.json ?? '') ? undefined : form.json,
  };
}

const useForms = persisted<Record<string, Form>>('console-forms', {}, (forms) => mapValues(forms, withoutSecrets));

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
