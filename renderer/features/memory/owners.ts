import { Globe, type LucideIcon, User, Users } from 'lucide-react';
import { nameOfGroup, type People } from '../../../shared/access/people.ts';
import { byId } from '../../../shared/registry/changeSet.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { ownerLabel } from '../../model/draft/labels.ts';

/** `id` is a note's `ownerId`. */
export type Owner = { id: number; name: string; login?: string; icon: LucideIcon; level: number };

/** Everyone, then each group with its employees, then whoever else has notes. */
export function ownersOf(people: People, withGroups: boolean, ownersWithNotes: Iterable<number>): Owner[] {
  const person = (id: number, level = 1): Owner => ({
    id,
    name: ownerLabel(id, people),
    login: byId(people.users).get(id)?.login,
    icon: id > 0 ? User : Users,
    level,
  });
  const members = groupBy(people.users, ({ groupId }) => groupId);
  const owners: Owner[] = [
    { id: 0, name: ownerLabel(0, people), icon: Globe, level: 0 },
    ...(withGroups ? people.groups : []).flatMap((group) => [
      { id: -group.id, name: nameOfGroup(group), icon: Users, level: 1 },
      ...(members.get(group.id) ?? []).map(({ id }) => person(id, 2)),
    ]),
  ];
  const listed = new Set(owners.map(({ id }) => id));
  const rest = new Set([...people.users.map(({ id }) => id), ...ownersWithNotes].filter((id) => !listed.has(id)));
  return [...owners, ...[...rest].map((id) => person(id))];
}
