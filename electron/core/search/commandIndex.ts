import { intersection, memoize } from 'es-toolkit';
import MiniSearch, { type SearchResult } from 'minisearch';
import type { Match } from '../../../shared/api/search.ts';
import { summaryOf } from '../../../shared/call/agentView.ts';
import { isAction, kindOf, termOf, wordsOf } from './terms.ts';

export type Entry = Omit<Match, 'may'>;

const WEIGHTS = { name: 3, tool: 3, summary: 1.5, descr: 0.3, toolSummary: 1, fields: 0.6 };
/** A description says first what its tool is for, and later what it is not for. */
const TOOL_CHARACTERS = 250;
const OTHER_ACTION = 0.4;
const SAME_WORD = 1.4;
/** A sequence, which is no customer's order. */
const IN_ORDER = /\bin (\w+ ){0,2}order\b|\b(its|their) order\b|\b(the|what|which) order (of|they|the|an?|it)\b/gi;

/** Where a term must stand for a command to be about it. A word outside the glossary may be a mere name, or a typo. */
const TELLING_FIELDS = {
  action: [],
  subject: ['name', 'tool', 'summary', 'subject'],
  thing: Object.keys(WEIGHTS),
  word: ['name', 'tool', 'summary', 'toolSummary', 'fields'],
} satisfies Record<ReturnType<typeof kindOf>, string[]>;

function toldOf({ match }: SearchResult): string[] {
  return Object.keys(match).filter((term) => intersection(match[term] ?? [], TELLING_FIELDS[kindOf(term)]).length > 0);
}

/** None, unless some command is about what the wish is about: the subjects that it names, or else any of its words. */
function fitting(results: readonly SearchResult[], terms: readonly string[]): SearchResult[] {
  if (terms.every(isAction)) return [...results];
  const subjects = terms.filter((term) => kindOf(term) === 'subject');
  const told = results.flatMap(toldOf);
  const isServed = subjects.length > 0 ? intersection(subjects, told).length > 0 : told.length > 0;
  return isServed ? results.filter((result) => !result.terms.every(isAction)) : [];
}

/** Ranks commands by a wish. Gives their places in `entries`, each with its score. */
export function indexCommands(entries: readonly Entry[]): (wish: string) => { at: number; score: number }[] {
  const term = memoize(termOf);
  const index = new MiniSearch({
    fields: [...Object.keys(WEIGHTS), 'subject'],
    tokenize: (text) => wordsOf(text.replace(IN_ORDER, 'sequence')),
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
      // A tool's description opens with its subject.
      subject: `${path} ${toolDescr.split(' ', 2).join(' ')}`,
      fields: fields.map((field) => `${field.name} ${field.descr}`).join(' '),
    })),
  );
  return (wish) => {
    const words = wordsOf(wish);
    const terms = [...new Set(words.map(termOf))];
    const wished = terms.filter(isAction);
    // A wish that names only things asks to see them.
    if (wished.length === 0) terms.push(termOf('list'));
    const results = index.search(terms.join(' '), {
      boost: { ...WEIGHTS, subject: 0.1 },
      tokenize: (text) => text.split(' '),
      processTerm: (one) => one,
      fuzzy: (one) => (one.length > 5 ? 1 : false),
      // Long descriptions hold nearly every word, and would otherwise win by that alone.
      bm25: { k: 1.2, b: 0.9, d: 0.1 },
    });
    return fitting(results, terms).map(({ id, score }) => {
      const name = wordsOf(entries[id]?.command ?? '');
      const actions = name.map(term).filter(isAction);
      const doesOther = actions.length > 0 && wished.length > 0 && intersection(actions, wished).length === 0;
      return { at: id, score: score * (doesOther ? OTHER_ACTION : SAME_WORD ** intersection(name, words).length) };
    });
  };
}
