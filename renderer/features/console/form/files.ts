import type { Attachment, CallRequest } from '../../../../shared/api/tools.ts';
import type { Mapping, SheetFile, SheetPreview } from '../../../../shared/sheets/mapping.ts';
import { decodeText } from '../../../../shared/util/decodeText.ts';
import { isDigits, numberOrDigits, parsePlain, withMembers } from '../../../../shared/util/exactJson.ts';
import { limits } from '../../../../shared/util/limits.ts';
import { messageOf, Refusal } from '../../../../shared/util/refusal.ts';
import { hasSecrets } from '../../../../shared/util/secrets.ts';
import { formatBytes } from '../../../platform/format.ts';
import { rememberMapping } from '../sheet/knownMappings.ts';
import { objectIn } from './entries.ts';
import type { Form, FormAttachment, RowFile } from './form.ts';
import { jsonRows } from './jsonRows.ts';
import { keepFile, readKeptFile } from './keptFiles.ts';
import { t } from './messages.ts';

export async function readWithin(file: File, mostBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size <= mostBytes) return new Uint8Array(await file.arrayBuffer());
  throw new Refusal('too_large', t('fileTooLarge', { name: file.name, limit: formatBytes(mostBytes) }));
}

export async function keepRows(name: string, text: string): Promise<RowFile> {
  const { json, rows } = jsonRows(text);
  return { ...(await keepFile(name, new TextEncoder().encode(json), hasSecrets(json))), rows };
}

export async function keepRowFile(file: File): Promise<RowFile> {
  const text = decodeText(await readWithin(file, limits.paramsBytes), file.name);
  return keepRows(file.name, text).catch((error: unknown) => {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Refusal('invalid', t('notRows', { name: file.name, cause: messageOf(error) }));
  });
}

/** Mappings are remembered apart for each field of each command. */
export function sheetScope(formKey: string, field: string): string {
  return `${formKey} ${field}`;
}

export async function keepSheet(
  scope: string,
  { name, content }: SheetFile,
  found: SheetPreview,
  mapping: Mapping,
  rows: number,
): Promise<RowFile> {
  rememberMapping(scope, found, mapping);
  return { ...(await keepFile(name, content)), rows, mapping };
}

export async function keepAttachment({ content, entry }: Attachment): Promise<FormAttachment> {
  const { real_name, entity = '', elem_id = '', kind_key = '', ...extra } = entry;
  return {
    ...(await keepFile(String(real_name), content)),
    entity: String(entity),
    elemId: String(elem_id),
    kindKey: String(kind_key),
    extra: Object.keys(extra).length > 0 ? JSON.stringify(extra) : '',
  };
}

export function hasBrokenExtra({ extra }: FormAttachment): boolean {
  return extra.trim() !== '' && !objectIn(extra);
}

async function readAttachment(file: FormAttachment): Promise<Attachment> {
  if (hasBrokenExtra(file)) throw new Refusal('invalid', `${file.name}: ${t('extraIsObject')}`);
  const elemId = file.elemId.trim();
  const named = Object.entries({
    entity: file.entity.trim(),
    elem_id: isDigits(elemId) ? numberOrDigits(elemId) : elemId,
    kind_key: file.kindKey.trim(),
  }).filter(([, value]) => value !== '');
  const entry = {
    ...Object.fromEntries(named),
    real_name: file.name,
    ...(parsePlain(file.extra.trim() || '{}') as object),
  };
  return { content: await readKeptFile(file), entry };
}

/** The typed fields together with all that the form takes from files. */
export async function withFiles(
  params: string,
  form: Form,
): Promise<Pick<CallRequest, 'params' | 'files' | 'rowsSource'>> {
  const rowFiles = Object.entries(form.rowFiles);
  const [field, sheet] = rowFiles.find(([, { mapping }]) => mapping) ?? [];
  const rows = rowFiles
    .filter(([name]) => name !== field)
    .map(async ([name, file]) => [name, decodeText(await readKeptFile(file), file.name)] as const);
  return {
    params: withMembers(params, await Promise.all(rows)),
    rowsSource: sheet?.mapping && { field, ...sheet.mapping, name: sheet.name, content: await readKeptFile(sheet) },
    files: await Promise.all(form.attachments.map(readAttachment)),
  };
}
