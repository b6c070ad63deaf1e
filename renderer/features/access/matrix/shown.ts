import type { Access } from '../../../../shared/access/access.ts';
import { groupIdsOf, type User } from '../../../../shared/access/people.ts';
import { filterRows, type MatrixRow } from '../commandRows.ts';
import { matcherOf, type NamedHolder } from '../holders.ts';
import type { CommandFilter } from '../state.ts';

/** While viewing as someone, only they and their groups are shown. */
export function shownColumns(holders: NamedHolder[], viewed: User | undefined): NamedHolder[] {
  if (!viewed) return holders;
  return holders.filter(({ user, id }) => (user ? id === viewed.id : groupIdsOf(viewed).includes(id)));
}

/** By the saved grants, so that a row does not vanish under the click that changes it. */
export function shownRows(
  rows: readonly MatrixRow[],
  search: string,
  filter: CommandFilter,
  saved: Access,
  holders: readonly NamedHolder[],
): MatrixRow[] {
  const granted = filter === 'allCommands' ? null : saved.grantedToAny(holders);
  const matches = matcherOf(search);
  return filterRows(
    rows,
    ({ id, searchText }) => (!granted || granted.has(id) === (filter === 'granted')) && matches(searchText),
  );
}
