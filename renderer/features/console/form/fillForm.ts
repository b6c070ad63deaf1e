import { difference, isEqual, mapValues, omit, pickBy } from 'es-toolkit';
import type { Attachment } from '../../../../shared/api/tools.ts';
import { MASK } from '../../../../shared/util/secrets.ts';
import { type CallTarget, keyOf } from '../../../model/draft/callTarget.ts';
import { notify } from '../../../platform/notify.tsx';
import { typeOf } from './entries.ts';
import { keepAttachment, keepRows } from './files.ts';
import { EMPTY_FORM, type Form, fileNamesOf, isJsonBroken, withJson } from './form.ts';
import { formOf, replaceForm, updateForm } from './forms.ts';
import { t } from './messages.ts';

/** More than a text control takes without slowing the typing in every other. */
const LONGEST_TYPED_ROWS = 20_000;

/** Puts a call into its command's form, and says what of it was not kept. The notice can bring back what the form held. */
export async function fillForm(
  target: CallTarget,
  params: string,
  files: readonly Attachment[],
  notKept: readonly string[],
): Promise<void> {
  const form: Form = withJson(target.fields, EMPTY_FORM, params);
  const masked = Object.keys(pickBy(form.entries, ({ text }) => text.includes(MASK)));
  const entries: Form['entries'] = omit(form.entries, masked);
  const rowFiles: Form['rowFiles'] = {};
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
