import { once } from 'es-toolkit';
import type { LucideIcon } from 'lucide-react';

/** `place` says where it is. It is searched too, and so are `details`, which are not shown. */
export type Choice = {
  key: string;
  label: string;
  place?: string;
  details?: string;
  icon?: LucideIcon;
  shortcut?: string;
  run(): unknown;
};

export type Finder = (query: string, limit: number) => Choice[];

/**
 * Finds the choices that hold every word of a query. Those whose label is the query come first, then those whose label
 * is a word, starts with one, holds one, the rest, and last those found only by their details; within each, they keep their order.
 */
export function finderOf(choices: readonly Choice[]): Finder {
  // On the first letter typed, so that the box opens at once.
  const index = once(() =>
    choices.map((choice) => {
      const name = `${choice.label}\n${choice.place ?? ''}`.toLowerCase();
      return {
        choice,
        label: choice.label.toLowerCase(),
        name,
        text: `${name}\n${choice.details?.toLowerCase() ?? ''}`,
      };
    }),
  );
  return (query, limit) => {
    const phrase = query.trim().toLowerCase();
    if (phrase === '') return choices.slice(0, limit);
    const words = phrase.split(/\s+/);
    const ranks: Choice[][] = [[], [], [], [], [], []];
    for (const { choice, label, name, text } of index()) {
      if (!words.every((word) => text.includes(word))) continue;
      const isNamed = words.every((word) => name.includes(word));
      const fits = [
        label === phrase,
        words.includes(label),
        words.some((word) => label.startsWith(word)),
        words.some((word) => label.includes(word)),
        true,
      ];
      const rank = ranks[isNamed ? fits.indexOf(true) : fits.length];
      if (rank && rank.length < limit) rank.push(choice);
    }
    return ranks.flat().slice(0, limit);
  };
}
