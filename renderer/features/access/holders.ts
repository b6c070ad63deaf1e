import { partition } from 'es-toolkit';
import type { Flag } from '../../../shared/access/accessFlags.ts';
import {
  groupIdsOf,
  type Holder,
  keyOfHolder,
  membersByGroup,
  nameOfGroup,
  nameOfUser,
  type People,
  type User,
} from '../../../shared/access/people.ts';
import { byId } from '../../../shared/registry/changeSet.ts';
import { t } from './messages.ts';
import type { HolderFilter } from './state.ts';

/** A group or an employee as the window names them. `note` is a login, or a group's size. */
export type NamedHolder = Holder & { key: string; name: string; note: string; searchText: string; user?: User };

export function nameOfHolder({ users, groups }: People, { kind, id }: Holder): string {
  const [user, group] = [byId(users).get(id), byId(groups).get(id)];
  return (kind === 'user' ? user && nameOfUser(user) : group && nameOfGroup(group)) ?? `#${id}`;
}

export function groupNamesOf({ groups }: People, user: User): string[] {
  return groupIdsOf(user).flatMap((groupId) => groups.filter(({ id }) => id === groupId).map(nameOfGroup));
}

/** Groups first. An employee is also found by the name of their group. */
export function holdersOf(people: People): NamedHolder[] {
  const members = membersByGroup(people);
  const named = (holder: Holder, name: string, note: string, words: string[]): NamedHolder => ({
    ...holder,
    key: keyOfHolder(holder),
    name,
    note,
    searchText: [name, ...words].join(' ').toLowerCase(),
  });
  return [
    ...people.groups.map((group) => {
      const size = t('members', { count: members.get(group.id)?.length ?? 0 });
      return named({ kind: 'group', id: group.id }, nameOfGroup(group), size, [group.skey]);
    }),
    ...people.users.map((user) => ({
      ...named({ kind: 'user', id: user.id }, nameOfUser(user), user.login, [
        user.login,
        ...groupNamesOf(people, user),
      ]),
      user,
    })),
  ];
}

/** A test for lower-case text that has every word of the search. */
export function matcherOf(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

function isCalled({ name, user }: NamedHolder, search: string): boolean {
  return [name, user?.login].some((word) => word?.toLowerCase() === search.trim().toLowerCase());
}

/** Those whom a search finds, with whoever is called exactly so first. */
function findHolders(holders: readonly NamedHolder[], search: string): NamedHolder[] {
  const matches = matcherOf(search);
  const found = holders.filter(({ searchText }) => matches(searchText));
  return search.trim() === '' ? found : partition(found, (holder) => isCalled(holder, search)).flat();
}

/** What a picker lists. Where the name that was typed cannot be picked, it stands alone, so that Enter takes nobody else. */
export function pickerOptions(
  holders: readonly NamedHolder[],
  search: string,
  isOffered: (holder: NamedHolder) => boolean,
): NamedHolder[] {
  const found = findHolders(holders, search);
  const called = search.trim() === '' ? [] : found.filter((holder) => isCalled(holder, search));
  return called.length > 0 && !called.some(isOffered) ? called : found.filter(isOffered);
}

export function filterHolders(
  holders: readonly NamedHolder[],
  search: string,
  filter: HolderFilter,
  flags: ReadonlyMap<number, Flag>,
): NamedHolder[] {
  return findHolders(holders, search).filter(({ kind, id }) => {
    const isWanted = {
      everyone: true,
      groups: kind === 'group',
      users: kind === 'user',
      flagged: kind === 'user' && flags.has(id),
    };
    return isWanted[filter];
  });
}
