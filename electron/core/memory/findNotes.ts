import { memoize } from 'es-toolkit';
import MiniSearch from 'minisearch';
import { holdsWords, shownText } from '../../../shared/registry/noteSearch.ts';
import type { RowOf } from '../../../shared/registry/tables.ts';
import { keptWhileUnchanged } from '../registry/keptWhileUnchanged.ts';
import { selectRows, toRows } from '../registry/storedRows.ts';
import { isAction, termOf, wordsOf } from '../search/terms.ts';
import type { Store } from '../store/store.ts';

type Search = (wish: string) => number[];

const WEIGHTS = { name: 3, info: 1.5, text: 1 };

async function indexNotes(rows: readonly RowOf<'notes'>[]): Promise<Search> {
  const notes = rows.map((note) => ({ id: note.id, name: note.name, info: note.info, text: shownText(note) }));
  const index = new MiniSearch({ fields: Object.keys(WEIGHTS), tokenize: wordsOf, processTerm: memoize(termOf) });
  // In parts, so that other calls are served meanwhile.
  await index.addAllAsync(notes, { chunkSize: 100 });
  return (wish) => {
    // Words such as "what" and "show", and single letters, are in most notes and say nothing of the subject.
    const words = wordsOf(wish).filter((word) => word.length > 1 && !isAction(termOf(word)));
    const ranked = index.search(words.join(' '), { boost: WEIGHTS, processTerm: termOf }).map(({ id }): number => id);
    const exact = new Set(notes.filter(({ text }) => holdsWords(text, wish)).map(({ id }) => id));
    return [...new Set([...ranked.filter((id) => exact.has(id)), ...exact, ...ranked])];
  };
}

const searchOf = keptWhileUnchanged('memory', async (store) =>
  indexNotes(toRows('notes', await selectRows(store, 'notes')) as RowOf<'notes'>[]),
);

/** The ids of everyone's notes that fit a wish: first those with its very words, then those with their meaning. */
export async function findNotes(store: Store, wish: string): Promise<number[]> {
  return (await searchOf(store))(wish);
}
