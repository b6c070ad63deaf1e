import { groupIdsOf, type Holder, type People, type User } from './people.ts';
import type { Grant } from './registry.ts';
import { OWNER_ID, type Right, rights } from './rights.ts';

/** Why someone holds a command or an operation. `editor` is `PUT_AGENT_OPTION`, which brings every command. */
export type Reason = { kind: 'own' | 'owner' | 'editor' } | { kind: 'group'; groupId: number };

type Rows = { user: Set<number>; group: Set<number> };

/** Who holds what, and why, for one state of the people and the grants. Allowed hours are not considered. */
export class Access {
  readonly people: People;
  readonly #groupsOfUser: Map<number, number[]>;
  readonly #commandRows = new Map<number, Rows>();
  readonly #operationRows: Map<string, Rows>;

  constructor(people: People, grants: readonly Grant[]) {
    this.people = people;
    this.#groupsOfUser = new Map(people.users.map((user) => [user.id, groupIdsOf(user)]));
    this.#operationRows = new Map(
      people.operations.map(({ command, userIds, groupIds }) => [
        command,
        { user: new Set(userIds), group: new Set(groupIds) },
      ]),
    );
    for (const { commandId, userId, groupId } of grants) {
      const rows = this.#commandRows.get(commandId) ?? { user: new Set(), group: new Set() };
      this.#commandRows.set(commandId, rows);
      if (userId !== null) rows.user.add(userId);
      if (groupId !== null) rows.group.add(groupId);
    }
  }

  /** Every reason for which the holder has the command; none if they do not. Being blocked changes nothing here. */
  reasons(holder: Holder, commandId: number): Reason[] {
    const reasons = this.#reasonsFrom(this.#commandRows.get(commandId), holder);
    if (!isOwner(holder) && this.hasEveryCommand(holder)) reasons.push({ kind: 'editor' });
    return reasons;
  }

  operationReasons(holder: Holder, operation: string): Reason[] {
    return this.#reasonsFrom(this.#operationRows.get(operation), holder);
  }

  hasOwnRow(holder: Holder, commandId: number): boolean {
    return this.#commandRows.get(commandId)?.[holder.kind].has(holder.id) ?? false;
  }

  /** By a row of their own or of a group's. */
  isGranted(holder: Holder, commandId: number): boolean {
    return this.#reaches(this.#commandRows.get(commandId), holder);
  }

  /** The commands that a row grants to any of these holders. */
  grantedToAny(holders: readonly Holder[]): Set<number> {
    const users = new Set(holders.filter(({ kind }) => kind === 'user').map(({ id }) => id));
    const groups = new Set(holders.flatMap((holder) => (holder.kind === 'group' ? holder.id : this.#groupsOf(holder))));
    const granted = [...this.#commandRows].filter(
      ([, rows]) => [...rows.user].some((id) => users.has(id)) || [...rows.group].some((id) => groups.has(id)),
    );
    return new Set(granted.map(([commandId]) => commandId));
  }

  hasCommand(holder: Holder, commandId: number): boolean {
    return this.isGranted(holder, commandId) || this.hasEveryCommand(holder);
  }

  hasEveryCommand(holder: Holder): boolean {
    return this.hasRight(holder, 'saveRegistry');
  }

  hasOperation(holder: Holder, operation: string): boolean {
    return isOwner(holder) || this.#reaches(this.#operationRows.get(operation), holder);
  }

  hasRight(holder: Holder, right: Right): boolean {
    return rights[right].some((operation) => this.hasOperation(holder, operation));
  }

  /** The employee has the command and is not blocked. */
  mayCall(user: User, commandId: number): boolean {
    return !user.blocked && this.hasCommand(userHolder(user.id), commandId);
  }

  #groupsOf(holder: Holder): readonly number[] {
    return (holder.kind === 'user' && this.#groupsOfUser.get(holder.id)) || [];
  }

  #reaches(rows: Rows | undefined, holder: Holder): boolean {
    if (!rows) return false;
    return rows[holder.kind].has(holder.id) || this.#groupsOf(holder).some((id) => rows.group.has(id));
  }

  #reasonsFrom(rows: Rows | undefined, holder: Holder): Reason[] {
    const reasons: Reason[] = [];
    if (rows?.[holder.kind].has(holder.id)) reasons.push({ kind: 'own' });
    for (const groupId of this.#groupsOf(holder))
      if (rows?.group.has(groupId)) reasons.push({ kind: 'group', groupId });
    if (isOwner(holder)) reasons.push({ kind: 'owner' });
    return reasons;
  }
}

export function userHolder(id: number): Holder {
  return { kind: 'user', id };
}

export function groupHolder(id: number): Holder {
  return { kind: 'group', id };
}

export function isOwner(holder: Holder): boolean {
  return holder.kind === 'user' && holder.id === OWNER_ID;
}
