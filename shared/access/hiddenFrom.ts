import { byId } from '../registry/changeSet.ts';
import { groupIdsOf, type People, type User } from './people.ts';

/** The logins and group keys that a note's `hiddenFrom` lists. */
export function hiddenNames(hiddenFrom: string): string[] {
  return hiddenFrom.split(/[\s,;]+/).filter(Boolean);
}

export function namesToHideBy({ groups }: People, user: User): string[] {
  return [user.login, ...groupIdsOf(user).flatMap((id) => byId(groups).get(id)?.skey ?? [])];
}

export function isHiddenFrom(hiddenFrom: string, names: readonly string[]): boolean {
  return hiddenNames(hiddenFrom.toLowerCase()).some((hidden) => names.some((name) => name.toLowerCase() === hidden));
}
