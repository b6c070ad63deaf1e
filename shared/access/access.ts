import type { Grant } from '../registry/registry.ts';
import { groupIdsOf, type Holder, type People, type User } from './people.ts';
import { OWNER_ID, type Right, rights } from './rights.ts';

/** Why someone holds a command or an operation. `editor` is `PUT_AGENT_OPTION`, which brings every command. */
export type Reason = { kind: 'own' | 'owner' | 'editor' } | { kind: 'group'; groupId: number };

const NOTHING: ReadonlySet<never> = new Set();

/** What each holder's own rows give. */
class OwnRows<Thing> {
  readonly #things = { user: new Map<number, Set<Thing>>(), group: new Map<number, Set<Thing>>() };

  add(kind: Holder['kind'], id: number, thing: Thing): void {
    const things = this.#things[kind].get(id);
    if (things) things.add(thing);
    else this.#things[kind].set(id, new Set([thing]));
  }

  of({ kind, id }: Holder): ReadonlySet<Thing> {
    return this.#things[kind].get(id) ?? NOTHING;
  }
}

/** Who holds what, and why, for one state of the people and the grants. Allowed hours are not considered. */
export class Access {
  readonly people: People;
  readonly #groupsOfUser: Map<number, Holder[]>;
  readonly #commands = new OwnRows<number>();
  readonly #operations = new OwnRows<string>();

  constructor(people: People, grants: readonly Grant[]) {
    this.people = people;
    this.#groupsOfUser = new Map(people.users.map((user) => [user.id, groupIdsOf(user).map(groupHolder)]));
    for (const { command, userIds, groupIds } of people.operations) {
      for (const id of userIds) this.#operations.add('user', id, command);
      for (const id of groupIds) this.#operations.add('group', id, command);
    }
    for (const { commandId, userId, groupId } of grants) {
      if (userId !== null) this.#commands.add('user', userId, commandId);
      if (groupId !== null) this.#commands.add('group', groupId, commandId);
    }
  }

  /** Every reason for which the holder has the command; none if they do not. Being blocked changes nothing here. */
  reasons(holder: Holder, commandId: number): Reason[] {
    const reasons = this.#reasonsIn(this.#commands, holder, commandId);
    if (!isOwner(holder) && this.hasEveryCommand(holder)) reasons.push({ kind: 'editor' });
    return reasons;
  }

  operationReasons(holder: Holder, operation: string): Reason[] {
    return this.#reasonsIn(this.#operations, holder, operation);
  }

  /** The commands of the holder's own rows. */
  ownCommands(holder: Holder): ReadonlySet<number> {
    return this.#commands.of(holder);
  }

  groupsOf(holder: Holder): readonly Holder[] {
    return (holder.kind === 'user' && this.#groupsOfUser.get(holder.id)) || [];
  }

  hasOwnRow(holder: Holder, commandId: number): boolean {
    return this.ownCommands(holder).has(commandId);
  }

  /** By a row of their own or of a group's. */
  isGranted(holder: Holder, commandId: number): boolean {
    return this.#reaches(this.#commands, holder, commandId);
  }

  /** The commands that a row grants to any of these holders. */
  grantedToAny(holders: readonly Holder[]): Set<number> {
    const sources = holders.flatMap((holder) => [holder, ...this.groupsOf(holder)]).map((one) => this.ownCommands(one));
    const granted = new Set<number>();
    for (const source of new Set(sources)) for (const commandId of source) granted.add(commandId);
    return granted;
  }

  hasCommand(holder: Holder, commandId: number): boolean {
    return this.isGranted(holder, commandId) || this.hasEveryCommand(holder);
  }

  hasEveryCommand(holder: Holder): boolean {
    return this.hasRight(holder, 'saveRegistry');
  }

  hasOperation(holder: Holder, operation: string): boolean {
    return isOwner(holder) || this.#reaches(this.#operations, holder, operation);
  }

  hasRight(holder: Holder, right: Right): boolean {
    return rights[right].some((operation) => this.hasOperation(holder, operation));
  }

  /** The employee has the command and is not blocked. */
  mayCall(user: User, commandId: number): boolean {
    return !user.blocked && this.hasCommand(userHolder(user.id), commandId);
  }

  #reaches<Thing>(rows: OwnRows<Thing>, holder: Holder, thing: Thing): boolean {
    return rows.of(holder).has(thing) || this.groupsOf(holder).some((group) => rows.of(group).has(thing));
  }

  #reasonsIn<Thing>(rows: OwnRows<Thing>, holder: Holder, thing: Thing): Reason[] {
    const reasons: Reason[] = rows.of(holder).has(thing) ? [{ kind: 'own' }] : [];
    for (const group of this.groupsOf(holder))
      if (rows.of(group).has(thing)) reasons.push({ kind: 'group', groupId: group.id });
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
