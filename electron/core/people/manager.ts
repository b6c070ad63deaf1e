import { Access, isOwner, userHolder } from '../../../shared/access/access.ts';
import { flagId, type GrantedId, grantsOf } from '../../../shared/access/grants.ts';
import { type Group, type Holder, nameOfGroup, type People, type User } from '../../../shared/access/people.ts';
import type { Actor } from '../../../shared/access/rights.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { SECTION_FLAGS } from '../../../shared/repository/flags.ts';
import { Refusal, type Wording } from '../../../shared/util/refusal.ts';
import { withTables } from '../locks/withTables.ts';
import { readTables } from '../registry/readRegistry.ts';
import { requireState, type Store } from '../store/store.ts';
import { afterWrite, queueStale } from '../storefront/afterWrite.ts';
import { logPeopleChange, type PeopleChange } from './peopleLog.ts';
import { readPeople } from './readPeople.ts';
import { say } from './wordings.ts';

/**
 * The person who is changing people, with the store as it is now. So that `PUT_USERS` leads to no other right,
 * nobody hands out, or takes over an account that has, anything that they lack themselves.
 */
export class Manager {
  readonly people: People;
  readonly #self: Holder;
  readonly #registry: Registry;
  readonly #access: Access;
  /** Called before the write that it describes, so that no change goes unrecorded. */
  readonly log: (change: PeopleChange) => Promise<void>;

  constructor(store: Store, actor: Actor, people: People, registry: Registry) {
    this.people = people;
    this.#self = userHolder(actor.id);
    this.#registry = registry;
    this.#access = new Access(people, grantsOf(registry));
    this.log = (change) => logPeopleChange(store, actor, change);
  }

  user(id: number): User {
    const user = this.people.users.find((known) => known.id === id);
    if (!user) throw new Refusal('not_found', say.noUser(id));
    return user;
  }

  group(id: number): Group {
    const group = this.people.groups.find((known) => known.id === id);
    if (!group) throw new Refusal('not_found', say.noGroup(id));
    return group;
  }

  nameOf({ kind, id }: Holder): string {
    return kind === 'user' ? this.user(id).login : nameOfGroup(this.group(id));
  }

  requireOperation(operation: string): void {
    if (this.#access.hasOperation(this.#self, operation)) return;
    throw new Refusal('denied', say.rightNotHeld(operation));
  }

  /** Refuses `action` unless the manager holds all that `other` does. */
  requireAllOf(other: Holder, action: Wording): void {
    const excess = this.#excessOf(other);
    if (excess === undefined) return;
    throw new Refusal('denied', say.cannot(action, this.nameOf(other), excess));
  }

  #excessOf(other: Holder): Wording | undefined {
    const access = this.#access;
    const self = this.#self;
    if (isOwner(self)) return undefined;
    if (isOwner(other)) return say.isOwner;
    const operation = this.people.operations.find(
      ({ command }) => access.hasOperation(other, command) && !access.hasOperation(self, command),
    );
    if (operation) return say.holdsRight(operation.command);
    const exceeds = (id: GrantedId): boolean => access.hasCommand(other, id) && !access.hasCommand(self, id);
    const command = this.#registry.commands.find(({ id }) => exceeds(id));
    if (command) return say.holdsCommand(command.name);
    const section = this.#registry.sections?.find(({ id }) => SECTION_FLAGS.some((flag) => exceeds(flagId(id, flag))));
    return section && say.holdsSection(section.name);
  }
}

/** The manager as of now, with no lock taken. */
export async function readManager(store: Store, actor: Actor): Promise<Manager> {
  return new Manager(store, actor, await readPeople(store), await readTables(store, 'tools', 'repository'));
}

export async function manage<T>(
  store: Store,
  actor: Actor,
  tables: readonly string[],
  work: (manager: Manager) => Promise<T>,
): Promise<T> {
  requireState(store);
  let isWriting = false;
  try {
    return await withTables(store, actor.id, tables, async () => {
      isWriting = true;
      // The storefront caches rights for a day.
      await queueStale(store, tables);
      return work(await readManager(store, actor));
    });
  } finally {
    if (isWriting) await afterWrite(store, tables);
  }
}
