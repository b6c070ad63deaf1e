import { difference, isEqual, mapValues, omit, pickBy } from 'es-toolkit';
import type { Attachment } from '../../../../shared/api/tools.ts';
import type { RowsSource } from '../../../../shared/sheets/mapping.ts';
import { MASK } from '../../../../shared/util/secrets.ts';
import { type CallTarget, keyOf } from '../../../model/draft/callTarget.ts';
import { notify } from '../../../platform/notify.tsx';
import { checkSheet, previewSheet } from '../sheet/queries.ts';
import { typeOf } from './entries.ts';
import { keepAttachment, keepRows, keepSheet, sheetScope } from './files.ts';
import { EMPTY_FORM, type Form, fileNamesOf, isJsonBroken, withJson } from './form.ts';
import { formOf, replaceForm, updateForm } from './forms.ts';
import { t } from './messages.ts';

/** More than a text control takes without slowing the typing in every other. */
const LONGEST_TYPED_ROWS = 20_000;

/** Its mapping is remembered too, so that the supplier's next list is one drop. */
async function sheetOf(
  target: CallTarget,
  { field, name, content, ...mapping }: RowsSource,
): Promise<Form['rowFiles']> {
  const into = field ?? target.fields.find((each) => typeOf(each).base === 'jsonl')?.name ?? 'rows';
  const file = { name, content };
  const [found, { rows }] = await Promise.all([previewSheet(file), checkSheet(file, mapping)]);
  return { [into]: await keepSheet(sheetScope(keyOf(target), into), file, found, mapping, rows) };
}

/** Puts a call into its command's form, and says what of it was not kept. The notice can bring back what the form held. */
export async function fillForm(
  target: CallTarget,
  params: string,
  files: readonly Attachment[],
  notKept: readonly string[],
  source?: RowsSource,
): Promise<void> {
  const form: Form = withJson(target.fields, EMPTY_FORM, params);
  // The journal has only the name of a call's spreadsheet.
  const masked = Object.keys(pickBy(form.entries, ({ text }, name) => text.includes(MASK) || name === 'rows_source'));
  const entries: Form['entries'] = omit(form.entries, masked);
  const rowFiles = source ? await sheetOf(target, source) : {};
  for (const { name } of target.fields.filter((field) => typeOf(field).base === 'jsonl')) {
    const json = entries[name]?.json ?? '';
    if (json.length <= LONGEST_TYPED_ROWS || !json.startsWith('[')) continue;
    rowFiles[name] = await keepRows(`${name}.json`, json);
    delete entries[name];
  }
  const json = isJsonBroken(form) && !params.includes(MASK) ? params : undefined;
  const filled = { entries, json, rowFiles, attachments: await Promise.all(files.map(keepAttachment)) };
  const key = keyOf(target);
  const before = formOf(key);
  const isLost = !isEqual(contentOf(before), contentOf(EMPTY_FORM)) && !isEqual(contentOf(before), contentOf(filled));
  const action = isLost ? { label: t('bringBack'), run: replaceForm(key, filled) } : undefined;
  if (!isLost) updateForm(key, () => filled);
  const missing = [...masked, ...notKept].join(', ');
  const removed = difference(fileNamesOf(before), fileNamesOf(filled)).join(', ');
  const notice = [
    missing ? t('notKept', { names: missing }) : isLost && t('replaced'),
    removed && t('filesRemoved', { names: removed }),
  ].filter(Boolean);
  if (notice.length > 0) notify(notice.join('\n'), { tone: missing || removed ? 'warning' : 'info', action });
}

/** What a person gave, whichever copy of a file the form holds. */
function contentOf(form: Form): unknown {
  return [
    isJsonBroken(form) ? form.json : mapValues(form.entries, ({ text }) => text),
    [...Object.values(form.rowFiles), ...form.attachments].map((file) => omit(file, ['id'])),
  ];
}
