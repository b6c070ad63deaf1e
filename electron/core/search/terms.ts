import { stemmer as english } from '@orama/stemmers/english';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as ukrainian } from '@orama/stemmers/ukrainian';
import { ACTIONS, MEANINGS, STOP_WORDS, SUBJECTS } from './glossary.ts';

const CYRILLIC = /\p{Script=Cyrillic}/u;

/** Each entry of the glossary, with the number of its line. */
const lineOf = new Map(MEANINGS.flatMap((line, at) => line.split(' ').map((word) => [word, at] as const)));
const lineOfStem = new Map([...lineOf].map(([word, at]) => [english(word), at]));

/** Splits at anything but letters, and within names such as `CmdGroupAdd`. */
export function wordsOf(text: string): string[] {
  const plain = text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replaceAll('%', ' percent ')
    .replaceAll('ё', 'е')
    .replace(/['’ʼ]/g, '');
  return (plain.match(/\p{L}[\p{L}\p{N}]*/gu) ?? []).filter((word) => !STOP_WORDS.has(word));
}

function meaningOf(word: string): number | undefined {
  if (!CYRILLIC.test(word)) return lineOf.get(word) ?? lineOfStem.get(english(word));
  for (let start = `${word}.`; start.length > 1; start = start.slice(0, -1))
    if (lineOf.has(start)) return lineOf.get(start);
  return undefined;
}

export function kindOf(term: string): 'action' | 'subject' | 'thing' | 'word' {
  if (!term.startsWith('#')) return 'word';
  const line = Number(term.slice(1));
  return line < ACTIONS.length ? 'action' : line < ACTIONS.length + SUBJECTS.length ? 'subject' : 'thing';
}

export function isAction(term: string): boolean {
  return kindOf(term) === 'action';
}

/** What a word is indexed and looked up by: its meaning where the glossary has it, or else its stem. */
export function termOf(word: string): string {
  const meaning = meaningOf(word);
  if (meaning !== undefined) return `#${meaning}`;
  // The two languages share most letters, so a word cannot say which it is in.
  return CYRILLIC.test(word) ? ukrainian(russian(word)) : english(word);
}
