import { differenceBy, omit } from 'es-toolkit';
import { checkFields, type DeclaredField } from '../../../../shared/call/checkFields.ts';
import type { Mapping } from '../../../../shared/sheets/mapping.ts';
import { indentJson, withMembers } from '../../../../shared/util/exactJson.ts';
import { messageOf } from '../../../../shared/util/refusal.ts';
import { type Entries, entriesOfJson, entryJson, objectIn, typeOf } from './entries.ts';

/** A file given to the form. Its content is kept apart, under `id`, so that typing never copies it. */
export type KeptFile = { id: string; name: string; bytes: number };

/** With a `mapping` it is a spreadsheet, kept as it came. Otherwise it is a JSON list. */
export type RowFile = KeptFile & { rows: number; mapping?: Mapping };

export type FormAttachment = KeptFile & { entity: string; elemId: string; kindKey: string; extra: string };

/** All that was given for one command. */
export type Form = {
  entries: Entries;
  /** The JSON view as it was typed. While it is set, it is what is sent. */
  json?: string;
  rowFiles: Record<string, RowFile>;
  attachments: FormAttachment[];
};

export const EMPTY_FORM: Form = { entries: {}, rowFiles: {}, attachments: [] };

/** `field` is empty for a problem of the whole call. */
export type FormProblem = { field: string; message: string; isSyntax?: boolean };

export function entryOf(form: Form, name: string): Entries[string] | undefined {
  return Object.hasOwn(form.entries, name) ? form.entries[name] : undefined;
}

export function fileNamesOf({ rowFiles, attachments }: Form): string[] {
  return [...Object.values(rowFiles), ...attachments].map(({ name }) => name);
}

export function typedParams(fields: readonly DeclaredField[], form: Form): { params: string; problems: FormProblem[] } {
  if (form.json !== undefined) return { params: form.json.trim() || '{}', problems: [] };
  const problems: FormProblem[] = [];
  const names = new Set([...fields.map(({ name }) => name), ...Object.keys(form.entries)]);
  const members = [...names].flatMap((name): [string, string][] => {
    const entry = entryOf(form, name);
    if (!entry) return [];
    try {
      return [[name, entryJson(typeOf(fields.find((field) => field.name === name)), entry)]];
    } catch (error) {
      problems.push({ field: name, message: messageOf(error), isSyntax: true });
      return [[name, JSON.stringify(entry.text)]];
    }
  });
  return { params: withMembers('{}', members), problems };
}

/** The fields as they will be sent, but for those read from files, and what the engine would refuse in them. */
export function readForm(
  command: string,
  fields: readonly DeclaredField[],
  form: Form,
): { params: string; problems: FormProblem[] } {
  const { params, problems } = typedParams(fields, form);
  try {
    if (form.json !== undefined) entriesOfJson(fields, params);
  } catch (error) {
    return { params, problems: [{ field: '', message: messageOf(error), isSyntax: true }] };
  }
  const fromFiles = Object.fromEntries(Object.keys(form.rowFiles).map((name) => [name, [{}]]));
  const refused = checkFields(command, fields, { ...JSON.parse(params), ...fromFiles }).problems;
  return { params, problems: [...problems, ...differenceBy(refused, problems, ({ field }) => field)] };
}

export function jsonView(fields: readonly DeclaredField[], form: Form): string {
  return form.json ?? indentJson(typedParams(fields, form).params);
}

/** The form after its JSON view was edited. Until the text parses, the controls keep their last values. */
export function withJson(fields: readonly DeclaredField[], form: Form, json: string): Form {
  try {
    const entries = entriesOfJson(fields, json);
    return { ...form, json, entries, rowFiles: omit(form.rowFiles, Object.keys(entries)) };
  } catch {
    return { ...form, json };
  }
}

/** The JSON view holds text that the controls cannot show. */
export function isJsonBroken({ json = '' }: Form): boolean {
  return json.trim() !== '' && !objectIn(json);
}
