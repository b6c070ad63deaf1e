import { unescape as decodeEntities } from 'es-toolkit';
import { valueWord } from '../../../shared/words/valueWords.ts';
import type { ShownValue } from '../../../shared/writes/things.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { t } from './messages.ts';

const VALUE_CHARACTERS = 160;
const CONTEXT_CHARACTERS = 30;
/** How Melbis writes "no date". */
const NO_DATE = '2000-01-01 00:00:00';
/** Only tags that format text are dropped. A link, a picture or a script is something that an approver must see. */
const FORMATTING =
  /<\/?(?:([biu]|em|strong|span|su[bp])|p|br|div|[uo]l|li|h[1-6]|table|tbody|t[rdh])(?:\s+(?:class|style|align)="[^"<>(]*")*\s*\/?>/gi;

function withoutMarkup(text: string): string {
  const bare = text.replace(FORMATTING, (_tag, inline) => (inline ? '' : ' '));
  return bare === text ? text : decodeEntities(bare.replace(/(?:\s|&nbsp;)+/g, ' ').trim());
}

/** A value that says nothing about a new or a removed row. */
export function isBlank(value: ShownValue | undefined): boolean {
  return !value?.text || value.text === NO_DATE || value.text === 'kDefault' || /^0(?:\.0+)?$/.test(value.text);
}

function plainText(column: string, { text, name }: ShownValue): string {
  if (name) return name;
  if (text === null || text === NO_DATE) return t('noValue');
  if (/_id$|^tindex$/.test(column) && /^\d+$/.test(text))
    return text === '0' ? t('noValue') : t('number', { id: text });
  return valueWord(column, text, currentLanguage()) ?? (withoutMarkup(text) || t('empty'));
}

function storedText({ text, name }: ShownValue): string {
  return name ? `${name} (${text})` : text === null ? 'NULL' : text || t('empty');
}

/** Versions of one value in words. Where the words would hide how they differ, they are given as they are stored. */
export function textsOf(column: string, versions: readonly ShownValue[], isDetailed = false): string[] {
  const plain = versions.map((value) => plainText(column, value));
  const hidesDifference = new Set(plain).size < new Set(versions.map(({ text }) => text)).size;
  return isDetailed || hidesDifference ? versions.map(storedText) : plain;
}

/** A long value, cut so that the place where it parts from `other` is in sight. */
export function excerpt(value: string, other?: string, length = VALUE_CHARACTERS): string {
  if (value.length <= length) return value;
  let same = 0;
  while (same < value.length && value[same] === other?.[same]) same++;
  const start = value === other ? 0 : Math.max(0, same - Math.min(CONTEXT_CHARACTERS, length / 4));
  const end = start + length;
  return `${start > 0 ? '…' : ''}${value.slice(start, end)}${end < value.length ? '…' : ''}`;
}
