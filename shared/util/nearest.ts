import { distance } from 'fastest-levenshtein';

const LONGEST_NAME = 200;

/** The known name that `typed` is most likely a slip for. */
export function nearestName(typed: string, known: readonly string[]): string | undefined {
  if (typed.length > LONGEST_NAME) return undefined;
  let best: string | undefined;
  let bestDistance = typed.length <= 3 ? 2 : 3;
  for (const name of known) {
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits < bestDistance) [best, bestDistance] = [name, edits];
  }
  return best;
}

/** `did you mean [x]? `, or nothing. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const name = nearestName(typed, known);
  return name === undefined ? '' : `did you mean [${name}]? `;
}
