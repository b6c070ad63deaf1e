import type { AgentNote } from '../../shared/api/memory.ts';
import { firstThatFit, startOf } from './answerSize.ts';

/** A page leaves room in an answer for the rules and the matches of a search. */
const NOTES_PAGE_BYTES = 20_000;
const PART_BYTES = 17_000;

/** A note, or a stretch of a long one, with `part` such as "2 of 3". */
export type NotePart = AgentNote & { part?: string };

export function partsOf(note: AgentNote): NotePart[] {
  const bodies: string[] = [];
  for (let from = 0; from < note.body.length; from += bodies.at(-1)?.length ?? 0)
    bodies.push(startOf(note.body.slice(from), PART_BYTES));
  if (bodies.length <= 1) return [note];
  return bodies.map((body, at) => ({ ...note, part: `${at + 1} of ${bodies.length}`, body }));
}

export function pagesOf<Item>(items: readonly Item[]): Item[][] {
  const pages: Item[][] = [];
  for (let from = 0; from < items.length; from += pages.at(-1)?.length ?? 0)
    pages.push(firstThatFit(items.slice(from), NOTES_PAGE_BYTES));
  return pages;
}
