import type { Cell } from '../sql/cells.ts';
import { countsOfPair, keyOf, type PendingPart, type RowPair } from '../writes/parts.ts';

type Own = {
  pairs: RowPair[];
  /** Some differences were taken as the statement's, although another writer may have made them. */
  hasTakenDoubtful: boolean;
  /** Some were taken as another writer's, although the statement may have had a part in them. */
  hasLeftDoubtful: boolean;
};

/** Rows that may each be claimed once. */
class Claims {
  unclaimed = 0;
  readonly #counts = new Map<string, number>();

  add(cells: readonly unknown[], count = 1): void {
    const text = JSON.stringify(cells);
    this.#counts.set(text, (this.#counts.get(text) ?? 0) + count);
    this.unclaimed += count;
  }

  /** Gives how many of those wanted there were. */
  take(cells: readonly unknown[], wanted: number): number {
    const taken = Math.min(this.#counts.get(JSON.stringify(cells)) ?? 0, wanted);
    this.add(cells, -taken);
    return taken;
  }
}

function kindOf(pair: RowPair): string {
  return countsOfPair(...pair)[0];
}

/** Of a pair's added or removed copies, only this many. */
function limited([before, after, copies]: RowPair, count: number): RowPair[] {
  if (count === 0) return [];
  return [
    copies ? [before, after, [copies[1] - Math.sign(copies[1] - copies[0]) * count, copies[1]]] : [before, after],
  ];
}

/** An UPDATE that gives a row another key, or changes one that has none, shows as a removed and an added row. */
function movedRows({ columns, sets }: PendingPart, pairs: readonly RowPair[], stamps: readonly string[]): RowPair[] {
  const written = [...(sets ?? columns.map(({ name }) => name)), ...stamps];
  const lasting = ([before, after]: RowPair): Cell[] =>
    (before ?? after ?? []).filter((_, at) => !written.includes(columns[at]?.name ?? ''));
  const matched = (kind: string, otherKind: string): RowPair[] => {
    const others = new Claims();
    for (const pair of pairs) if (kindOf(pair) === otherKind) others.add(lasting(pair), countsOfPair(...pair)[1]);
    return pairs.flatMap((pair) =>
      kindOf(pair) === kind ? limited(pair, others.take(lasting(pair), countsOfPair(...pair)[1])) : [],
    );
  };
  return [...matched('removed', 'added'), ...matched('added', 'removed')];
}

/** Of the differences in a part's rows, those that its statement can have made. `expected` is as the table would store it, and `stamps` are the columns that the server sets in every changed row. */
export function ownPairs(
  part: PendingPart,
  pairs: readonly RowPair[],
  expected: readonly Cell[][],
  stamps: readonly string[],
): Own {
  const { effect, insert, sets, keyLength } = part;
  const own: Own = { pairs: [], hasTakenDoubtful: false, hasLeftDoubtful: false };
  const names = part.columns.map(({ name }) => name);
  const places = expected.length > 0 ? (part.expected?.columns.map((name) => names.indexOf(name)) ?? []) : [];
  const told = (row: readonly Cell[]): Cell[] => places.map((place) => row[place] ?? null);
  const keyOfExpected = (row: Cell[], at: number): string | undefined =>
    keyOf(
      effect === 'change' ? (part.before[at] ?? []) : names.map((_, place) => row[places.indexOf(place)] ?? null),
      keyLength,
    );
  // What an upsert brings is not what it sets, unless it was worked out row by row.
  const wantedByKey = new Map(insert === 'upsert' ? [] : expected.map((row, at) => [keyOfExpected(row, at), row]));

  const ownChange = (before: Cell[], after: Cell[]): RowPair[] => {
    const wanted = wantedByKey.get(keyOf(before, keyLength));
    const wantedAt = (at: number): Cell | undefined => wanted?.[places.indexOf(at)];
    const isReached =
      after.some((cell, at) => cell !== before[at] && cell === wantedAt(at)) ||
      before.every((cell, at) => wantedAt(at) === undefined || wantedAt(at) === cell);
    const cells = after.map((cell, at) => {
      const old = before[at] ?? null;
      if (cell === old || cell === wantedAt(at)) return cell;
      const isAssigned = sets?.includes(names[at] ?? '') ?? true;
      if (wantedAt(at) !== undefined) own.hasLeftDoubtful ||= wantedAt(at) !== old;
      if (wantedAt(at) !== undefined || !isReached || !(isAssigned || stamps.includes(names[at] ?? ''))) return old;
      own.hasTakenDoubtful ||= isAssigned;
      return cell;
    });
    const isOwn = cells.some((cell, at) => cell !== before[at] && (sets?.includes(names[at] ?? '') ?? true));
    return isOwn ? [[before, cells]] : [];
  };

  const mayChange = effect === 'change' || (effect === 'any' && insert !== 'plain');
  const mayRemove = effect === 'remove' || insert === 'replace';
  const mayAdd = effect === 'add' || insert !== undefined;
  // A REPLACE that was watched through the whole table could have written any row, so none can be taken as its own.
  const isBlind = expected.length === 0 && (insert === 'replace' || insert === 'plain');
  const moved = effect === 'any' && insert !== 'plain' && insert !== 'replace' ? movedRows(part, pairs, stamps) : [];
  const movedTo = new Set(moved.map(([, after]) => after));
  const brought = new Claims();
  for (const row of expected) brought.add(row);
  for (const [before, after, copies] of pairs) if (before && after && !copies) brought.take(told(after), 1);
  let hasStrangers = false;
  for (const pair of pairs) {
    const [kind, count] = countsOfPair(...pair);
    const [before, after] = pair;
    if (isBlind) own.hasLeftDoubtful ||= kind === 'added' || insert === 'replace';
    else if (kind === 'changed' && mayChange) own.pairs.push(...ownChange(before ?? [], after ?? []));
    else if (kind === 'removed' && mayRemove) own.pairs.push(pair);
    else if (kind === 'added' && mayAdd && !movedTo.has(after)) {
      const taken = expected.length > 0 ? brought.take(told(after ?? []), count) : effect === 'add' ? count : 0;
      own.pairs.push(...limited(pair, taken));
      hasStrangers ||= taken < count;
    }
  }
  if (effect === 'any' && !insert)
    own.hasLeftDoubtful ||= moved.length < pairs.filter((pair) => kindOf(pair) !== 'changed').length;
  own.pairs = own.pairs.concat(moved);
  own.hasTakenDoubtful ||= moved.length > 0;
  // A row that the statement added and someone then edited looks like a row of theirs.
  own.hasLeftDoubtful ||= hasStrangers && (expected.length === 0 || brought.unclaimed > 0);
  return own;
}
