import type { Move } from './plan.ts';

/** A member of a list. `index` is undefined for one that is not in it now, and `move` for one that the call left alone. */
export type Member = { id: string; index: number | undefined; move: Move | undefined };

/** Either of two swapped members may be the one that moved. Then it is taken to be the one that is going back. */
const TIE_BREAK = 1e-6;

function placeBefore({ index, move }: Member): number {
  return move?.before ?? index ?? 0;
}

function placeAfter({ index, move }: Member): number {
  return move && !Number.isNaN(move.after) ? move.after : (index ?? 0);
}

/** The longest run of members that the call left in their old order. The others are the ones that it moved. */
function unmoved(members: readonly Member[]): Set<Member> {
  const asLeft = members.toSorted((a, b) => placeAfter(a) - placeAfter(b));
  const recorded = asLeft.filter(({ move }) => move).map(placeBefore);
  if (recorded.every((place, at) => place >= (recorded[at - 1] ?? place))) return new Set(members);
  type Run = { member: Member; rest: Run | undefined; length: number };
  const runs: Run[] = [];
  for (const member of asLeft) {
    const at = runs.findLastIndex((run) => placeBefore(run.member) <= placeBefore(member)) + 1;
    const rest = runs[at - 1];
    const length = (rest?.length ?? 0) + (member.move?.fate ? 1 + TIE_BREAK : 1);
    let outrun = 0;
    while ((runs[at + outrun]?.length ?? Infinity) <= length) outrun++;
    runs.splice(at, outrun, { member, rest, length });
  }
  const kept = new Set<Member>();
  for (let run = runs.at(-1); run; run = run.rest) kept.add(run.member);
  return kept;
}

/** The list as it is now, with the members that the call moved or removed back beside their old neighbours. */
export function restoredOrder(members: readonly Member[]): string[] {
  const staying = unmoved(members.filter(({ index }) => index !== undefined));
  for (const member of members) if (member.move?.fate === 'isBack') staying.add(member);
  let next = Infinity;
  const places = members
    .toSorted((a, b) => placeBefore(b) - placeBefore(a) || Number(staying.has(b)) - Number(staying.has(a)))
    .map((member) => {
      if (staying.has(member)) next = member.index ?? 0;
      return { id: member.id, place: member.move?.fate ? (member.index ?? next) : next };
    });
  // The sort is stable, so members that share a place keep their old order.
  return places
    .reverse()
    .sort((a, b) => (a.place === b.place ? 0 : a.place - b.place))
    .map(({ id }) => id);
}
