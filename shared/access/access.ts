import { isCatalogRight, WHOLE_CATALOG } from './catalogRights.ts';
import type { AnyGrant, GrantedId } from './grants.ts';
import { groupIdsOf, type Holder, type People } from './people.ts';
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

/**
 * Who holds what, and why, for one state of the people and the grants. The engine asks the database the same through
 * `reachesUser`, and a property test holds the two together.
 */
export class Access {
  readonly people: People;
  readonly #sourcesOfUser: Map<number, Holder[]>;
  readonly #commands = new OwnRows<GrantedId>();
  readonly #operations = new OwnRows<string>();
  readonly #openOperations = new OwnRows<string>();
  readonly #closedHours = new Map<string, string>();

  constructor(people: People, grants: readonly AnyGrant[]) {
    this.people = people;
    this.#sourcesOfUser = new Map(
      people.users.map((user) => [user.id, [...groupIdsOf(user).map(groupHolder), userHolder(user.id)]]),
    );
    for (const { command, userIds, groupIds, closedHours } of [...people.operations, ...(people.catalogRights ?? [])]) {
      if (closedHours) this.#closedHours.set(command, closedHours);
      for (const rows of closedHours ? [this.#operations] : [this.#operations, this.#openOperations]) {
        for (const id of userIds) rows.add('user', id, command);
        for (const id of groupIds) rows.add('group', id, command);
      }
    }
    for (const { commandId, userId, groupId } of grants) {
      if (userId !== null) this.#commands.add('user', userId, commandId);
      if (groupId !== null) this.#commands.add('group', groupId, commandId);
    }
  }

  /** Rows may outlive their user or group. */
  knows({ kind, id }: Holder): boolean {
    return kind === 'user' ? this.#sourcesOfUser.has(id) : this.people.groups.some((group) => group.id === id);
  }

  /** Those whose rows reach the holder: their groups, then themselves. */
  sourcesOf(holder: Holder): readonly Holder[] {
    return (holder.kind === 'user' && this.#sourcesOfUser.get(holder.id)) || [holder];
  }

  /** Every reason for which the holder has the command; none if they do not. Being blocked changes nothing here. */
  reasons(holder: Holder, commandId: GrantedId): Reason[] {
    const reasons = this.#reasonsIn(this.#commands, holder, commandId);
    if (!isOwner(holder) && this.hasEveryCommand(holder)) reasons.push({ kind: 'editor' });
    return reasons;
  }

  operationReasons(holder: Holder, operation: string): Reason[] {
    return this.#reasonsIn(this.#operations, holder, operation);
  }

  /** The commands of the holder's own rows. */
  ownCommands(holder: Holder): ReadonlySet<GrantedId> {
    return this.#commands.of(holder);
  }

  /** Whose row grants the command to the holder. */
  granteeOf(holder: Holder, commandId: GrantedId): Holder | undefined {
    return this.#sourceIn(this.#commands, holder, commandId);
  }

  /** Whose row lets the holder change the tools, which brings every command. */
  editorOf(holder: Holder): Holder | undefined {
    return this.#sourceIn(this.#operations, holder, rights.saveRegistry[0]);
  }

  /** The commands that a row grants to any of these holders. */
  grantedToAny(holders: readonly Holder[]): Set<GrantedId> {
    const sources = holders.flatMap((holder) => this.sourcesOf(holder)).map((one) => this.ownCommands(one));
    const granted = new Set<GrantedId>();
    for (const source of new Set(sources)) for (const commandId of source) granted.add(commandId);
    return granted;
  }

  hasCommand(holder: Holder, commandId: GrantedId): boolean {
    return this.granteeOf(holder, commandId) !== undefined || this.hasEveryCommand(holder);
  }

  hasEveryCommand(holder: Holder): boolean {
    return this.hasRight(holder, 'saveRegistry');
  }

  hasOperation(holder: Holder, operation: string): boolean {
    if (isOwner(holder) || this.#sourceIn(this.#operations, holder, operation)) return true;
    return isCatalogRight(operation) && this.hasOperation(holder, WHOLE_CATALOG);
  }

  hasRight(holder: Holder, right: Right): boolean {
    return rights[right].some((operation) => this.hasOperation(holder, operation));
  }

  /** The allowed hours of an operation that the holder has, but not at this time of day. */
  closedHours(holder: Holder, operation: string): string | undefined {
    const hours = this.#closedHours.get(operation);
    if (!hours || isOwner(holder) || this.#sourceIn(this.#openOperations, holder, operation)) return undefined;
    return this.hasOperation(holder, operation) ? hours : undefined;
  }

  #sourceIn<Thing>(rows: OwnRows<Thing>, holder: Holder, thing: Thing): Holder | undefined {
    return this.sourcesOf(holder).find((source) => rows.of(source).has(thing));
  }

  #reasonsIn<Thing>(rows: OwnRows<Thing>, holder: Holder, thing: Thing): Reason[] {
    const reasons = this.sourcesOf(holder)
      .filter((source) => rows.of(source).has(thing))
      .map(({ kind, id }): Reason => (kind === holder.kind ? { kind: 'own' } : { kind: 'group', groupId: id }));
    return isOwner(holder) ? [...reasons, { kind: 'owner' }] : reasons;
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
