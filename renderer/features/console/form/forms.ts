import { difference, mapValues, pickBy } from 'es-toolkit';
import { remembered } from '../../../../shared/util/remembered.ts';
import { hasSecrets, MASK, maskJson } from '../../../../shared/util/secrets.ts';
import { persisted } from '../../../platform/persisted.ts';
import type { Entries } from './entries.ts';
import { EMPTY_FORM, type Form } from './form.ts';
import { dropKeptFile } from './keptFiles.ts';

function withoutSecrets(form: Form): Form {
  // Some values are secret only for what stands beside them, so the fields are judged together.
  const masked = JSON.parse(maskJson(JSON.stringify(mapValues(form.entries, ({ text }) => text))));
  return {
    ...form,
    entries: pickBy(form.entries, ({ text }, name) => !masked[name].includes(MASK) && !hasSecrets(text)) as Entries,
    json: hasSecrets(form.json ?? '') ? undefined : form.json,
  };
}

const keptForm = remembered(withoutSecrets);
const useForms = persisted<Record<string, Form>>('console-forms', {}, { kept: (forms) => mapValues(forms, keptForm) });

export function useForm(key: string): Form {
  return useForms((forms) => forms[key] ?? EMPTY_FORM);
}

function fileIds(form: Form): string[] {
  return [...Object.values(form.rowFiles), ...form.attachments].map(({ id }) => id);
}

export function formOf(key: string): Form {
  return useForms.getState()[key] ?? EMPTY_FORM;
}

function setForms(forms: Record<string, Form>): void {
  const before = Object.keys(forms).map(formOf).flatMap(fileIds);
  useForms.setState(forms);
  for (const id of difference(before, Object.values(forms).flatMap(fileIds))) dropKeptFile(id).catch(console.error);
}

export function updateForm(key: string, change: (form: Form) => Form): void {
  setForms({ [key]: change(formOf(key)) });
}

/** Sets the form aside with its files, until the next one is set aside. Gives the way to bring it back. */
export function replaceForm(key: string, form: Form): () => void {
  const aside = `${key} replaced`;
  const swapIn = (next: Form): void => setForms({ [key]: next, [aside]: formOf(key) });
  swapIn(form);
  return () => swapIn(formOf(aside));
}
