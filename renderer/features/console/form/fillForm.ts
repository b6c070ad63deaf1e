import { isEqual, mapValues, omit, pickBy } from 'es-toolkit';
import type { Attachment } from '../../../../shared/api/tools.ts';
import { MASK } from '../../../../shared/util/secrets.ts';
import { type CallTarget, keyOf } from '../../../model/draft/callTarget.ts';
import { notify } from '../../../platform/notify.tsx';
import { typeOf } from './entries.ts';
import { keepAttachment, keepRows } from './files.ts';
import { EMPTY_FORM, type Form, isJsonBroken, withJson } from './form.ts';
import { updateForm } from './forms.ts';
import { t } from './messages.ts';

/** More than a text control takes without slowing the typing in every other. */
const LONGEST_TYPED_ROWS = 20_000;

/** Puts a call into its command's form, and says what of it was not kept. The notice can bring back what was typed. */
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
  updateForm(key, (before) => {
    const bringBack = (): void =>
      updateForm(key, (now) => ({
        ...now,
        entries: before.entries,
        json: before.json,
        rowFiles: omit(now.rowFiles, Object.keys(before.entries)),
      }));
    const isReplaced = Object.keys(before.entries).length > 0 && !sameTexts(before, filled);
    const action = isReplaced ? { label: t('bringBack'), run: bringBack } : undefined;
    const names = [...masked, ...notKept].join(', ');
    if (names) notify(t('notKept', { names }), { tone: 'warning', action });
    else if (action) notify(t('replaced'), { tone: 'info', action });
    return filled;
  });
}

function sameTexts(one: Form, other: Form): boolean {
  const texts = ({ entries }: Form): unknown => mapValues(entries, ({ text }) => text);
  return isEqual(texts(one), texts(other));
}
