import { memoize } from 'es-toolkit';
import MiniSearch from 'minisearch';
import type { Match } from '../../../shared/api/search.ts';
import { summaryOf } from '../../../shared/call/agentView.ts';
import { isAction, termOf, wordsOf } from './terms.ts';

export type Entry = Omit<Match, 'may'>;

const WEIGHTS = { name: 3, tool: 3, summary: 1.5, descr: 0.3, toolSummary: 1, fields: 0.6 };
/** A description says first what its tool is for, and later what it is not for. */
const TOOL_CHARACTERS = 250;

/** Ranks commands by a wish. Gives their places in `entries`, each with its score. */
export function indexCommands(entries: readonly Entry[]): (wish: string) => { at: number; score: number }[] {
  const term = memoize(termOf);
  const index = new MiniSearch({
    fields: Object.keys(WEIGHTS),
    tokenize: wordsOf,
    // A description says "sets" and "lists" of much that its command does not do.
    processTerm: (word, field) => (isAction(term(word)) && field !== 'name' && field !== 'summary' ? null : term(word)),
  });
  index.addAll(
    entries.map(({ unit, path, toolDescr, command, descr, fields }, id) => ({
      id,
      name: command,
      tool: `${path.split(' -> ').at(-1)} ${unit}`,
      summary: summaryOf(descr),
      descr,
      toolSummary: `${path} ${toolDescr.slice(0, TOOL_CHARACTERS)}`,
      fields: fields.map((field) => `${field.name} ${field.descr}`).join(' '),
    })),
  );
  return (wish) => {
    const terms = [...new Set(wordsOf(wish).map(termOf))];
    // A wish that names only things asks to see them.
    if (!terms.some(isAction)) terms.push(termOf('list'));
    return index
      .search(terms.join(' '), {
        boost: WEIGHTS,
        tokenize: (text) => text.split(' '),
        processTerm: (one) => one,
        fuzzy: (one) => (one.length > 5 ? 1 : false),
        // Long descriptions hold nearly every word, and would otherwise win by that alone.
        bm25: { k: 1.2, b: 0.9, d: 0.1 },
      })
      .map(({ id, score }) => ({ at: id, score }));
  };
}
