import { decodeHTML } from 'entities/decode';
import type { ValuesOf } from './tables.ts';

/** All of a note that a person sees, without its markup. */
export function shownText(note: Pick<ValuesOf<'notes'>, 'name' | 'category' | 'info' | 'body'>): string {
  const body = note.body.replace(/<\/?(b|strong|i|em|code)>/gi, '').replace(/<\/?[a-z][^<>]*>/gi, ' ');
  return [note.name, note.category, note.info, decodeHTML(body)].join('\n');
}

/** Whether the text has every word of the search as it was typed, in any letter case. */
export function holdsWords(text: string, search: string): boolean {
  const lower = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}
