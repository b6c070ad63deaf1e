import type { Outcome } from '../../../../shared/call/outcome.ts';
import { groupBy } from '../../../../shared/registry/tree.ts';
import { isExactObject, writeExact } from '../../../../shared/util/exactJson.ts';
import { MASK } from '../../../../shared/util/secrets.ts';

/** A value of `detail` that can be expected by itself. A list counts as one value. */
export type DetailKey = { name: string; path: string[]; value: unknown };

const ID = /(^|[._])ids?$|[a-z]Ids?$/;
const MOMENT = /\d\d:\d\d:\d\d/;

/** Secrets are left out, since a mask would never match. */
export function detailKeys(detail: Record<string, unknown>, above: string[] = []): DetailKey[] {
  return Object.entries(detail).flatMap(([key, value]): DetailKey[] => {
    const path = [...above, key];
    if (isExactObject(value)) return detailKeys(value, path);
    return writeExact(value).includes(MASK) ? [] : [{ name: ['detail', ...path].join('.'), path, value }];
  });
}

/** A new row's id is never the same twice, nor is the time of day. */
export function isLikelyToRepeat({ name, value }: DetailKey, outcome: Pick<Outcome, 'written' | 'rehearsal'>): boolean {
  const adds = (outcome.written ?? outcome.rehearsal)?.tables.some(({ added }) => added > 0);
  return !(adds && ID.test(name)) && !MOMENT.test(writeExact(value));
}

/** The part of `detail` that holds these keys. */
export function detailOf(keys: readonly DetailKey[], depth = 0): Record<string, unknown> {
  return Object.fromEntries(
    [...groupBy(keys, ({ path }) => path[depth])].map(([key, inner]) => [
      key,
      inner[0]?.path.length === depth + 1 ? inner[0].value : detailOf(inner, depth + 1),
    ]),
  );
}
