import { memoize, uniqBy } from 'es-toolkit';
import type { CatalogNode, Registry } from '../registry/registry.ts';
import { childrenOf } from '../registry/registryEdits.ts';
import type { RowOf } from '../registry/tables.ts';
import { groupBy } from '../registry/tree.ts';
import { type Access, groupHolder, userHolder } from './access.ts';
import { type AnyGrant, type GrantedId, parseFlagId } from './grants.ts';
import { isHiddenFrom, namesToHideBy } from './hiddenFrom.ts';
import {
  groupIdsOf,
  type Holder,
  keyOfHolder,
  type ModuleNeeds,
  membersByGroup,
  type Need,
  type User,
} from './people.ts';
import { rights } from './rights.ts';

/** What each command's code needs and does, by the command's id. */
export type Needs = ReadonlyMap<GrantedId, Need>;

/** Rights that the holder of a grant must be given for its commands to work. */
export type Gap = { holder: Holder; operations: string[] };

/** What keeps an employee from using commands that they hold. `closedHours` are the allowed ones, which it is now outside. */
export type Flag = { user: User; gaps: Gap[]; closedHours: string | undefined; lacksCode?: true };

const TO_CALL = [...rights.listTools, ...rights.runTools];
export const TO_GET_NOTES = [...rights.listNotes, ...rights.loadNotes];
/** The engine keeps these to their allowed hours. A module's own check of a right ignores the hours. */
const TIMED: readonly string[] = [...TO_CALL, ...rights.listSections, ...rights.readSections, ...rights.writeSections];

export function needsByCommand(
  registry: Registry,
  tools: readonly CatalogNode[],
  found: readonly ModuleNeeds[],
): Needs {
  const modules = new Map(found.map((module) => [module.unit, module]));
  const needs = new Map<number, Need>();
  for (const { id: toolId, unit } of tools) {
    const module = modules.get(unit);
    const ofCommand = new Map(module?.needs.map((need) => [need.command, need]));
    for (const { id, name } of childrenOf(registry, 'commands', toolId)) {
      const command = name.toLowerCase();
      const need = ofCommand.get(command);
      if (module?.functions?.includes(command) === false)
        needs.set(id, {
          unit,
          command,
          operations: [],
          deletes: false,
          changesRights: false,
          ...need,
          lacksCode: true,
        });
      else if (need) needs.set(id, need);
    }
  }
  return needs;
}

function operationsOf(needs: Needs, id: GrantedId): string[] {
  if (typeof id === 'number') return [...TO_CALL, ...(needs.get(id)?.operations ?? [])];
  const isReading = ['topic_list', 'store_read'].includes(parseFlagId(id).flag);
  return [...rights.listSections, ...rights[isReading ? 'readSections' : 'writeSections']];
}

function operationsFor(needs: Needs, ids: Iterable<GrantedId>): string[] {
  return [...new Set([...ids].flatMap((id) => operationsOf(needs, id)))];
}

/** `wanted` is what the commands of each source need. A right that several need goes to the first. */
function flagFrom(access: Access, user: User, wanted: readonly Gap[], byEditing: boolean): Flag | undefined {
  const self = userHolder(user.id);
  const gaps: Gap[] = [];
  for (const { holder, operations } of wanted) {
    const lacking = operations.filter(
      (operation) => !access.hasOperation(self, operation) && !gaps.some((gap) => gap.operations.includes(operation)),
    );
    if (lacking.length > 0) gaps.push({ holder, operations: lacking });
  }
  const timed = wanted.flatMap(({ operations }) => operations.filter((operation) => TIMED.includes(operation)));
  if (byEditing) timed.push(...rights.saveRegistry);
  const closedHours = timed.map((operation) => access.closedHours(self, operation)).find(Boolean);
  return user.blocked || gaps.length > 0 || closedHours ? { user, gaps, closedHours } : undefined;
}

/** What stands in the way of a command that the employee holds, if anything does. */
export function flagOf(access: Access, needs: Needs, user: User, commandId: GrantedId): Flag | undefined {
  const self = userHolder(user.id);
  const grantee = access.granteeOf(self, commandId);
  const wanted = { holder: grantee ?? access.editorOf(self) ?? self, operations: operationsFor(needs, [commandId]) };
  const flag = flagFrom(access, user, [wanted], !grantee);
  return needs.get(commandId)?.lacksCode ? { user, gaps: [], closedHours: undefined, ...flag, lacksCode: true } : flag;
}

/** The one answer to "can this person's agent call this now?". */
export function mayCall(access: Access, needs: Needs, user: User, commandId: GrantedId): boolean {
  return access.hasCommand(userHolder(user.id), commandId) && !flagOf(access, needs, user, commandId);
}

/**
 * The flag of everyone who holds any command, by user id. Code's needs count only for commands granted by a row: one who
 * has them all by editing the tools is not meant to get every right of the store.
 */
export function flagsOf(access: Access, needs: Needs): Map<number, Flag> {
  // Once for a group, however many members it has.
  const neededFor = memoize((commands: ReadonlySet<GrantedId>) => operationsFor(needs, commands));
  const flags = new Map<number, Flag>();
  for (const user of access.people.users) {
    const self = userHolder(user.id);
    const editor = access.editorOf(self);
    const wanted = access
      .sourcesOf(self)
      .filter((holder) => access.ownCommands(holder).size > 0)
      .map((holder) => ({ holder, operations: neededFor(access.ownCommands(holder)) }));
    if (editor) wanted.push({ holder: editor, operations: TO_CALL });
    const flag = wanted.length > 0 && flagFrom(access, user, wanted, editor !== undefined);
    if (flag) flags.set(user.id, flag);
  }
  return flags;
}

function gapOf(access: Access, holder: Holder, wanted: readonly string[], callers: readonly Holder[]): Gap[] {
  const operations = wanted.filter((operation) => callers.some((caller) => !access.hasOperation(caller, operation)));
  return operations.length > 0 && access.knows(holder) ? [{ holder, operations }] : [];
}

/** What the holders of these grants lack. A group lacks what any of its members does; an empty one, what it does itself. */
export function gapsOfGrants(access: Access, needs: Needs, grants: readonly AnyGrant[]): Gap[] {
  const members = membersByGroup(access.people);
  const given = grants.flatMap(({ commandId, userId, groupId }) => [
    ...(userId === null ? [] : [{ holder: userHolder(userId), commandId }]),
    ...(groupId === null ? [] : [{ holder: groupHolder(groupId), commandId }]),
  ]);
  return [...groupBy(given, ({ holder }) => keyOfHolder(holder)).values()].flatMap((rows) => {
    const { holder } = rows[0] as (typeof given)[number];
    const active = (holder.kind === 'group' && members.get(holder.id)?.filter(({ blocked }) => !blocked)) || [];
    const callers = active.length > 0 ? active.map(({ id }) => userHolder(id)) : [holder];
    const commandIds = rows.map(({ commandId }) => commandId);
    return gapOf(access, holder, operationsFor(needs, commandIds), callers);
  });
}

/**
 * What the agents that these notes are written for lack to get them. For a note to everyone, the rights go to the groups
 * of those who may use an agent.
 */
export function gapsOfNotes(access: Access, notes: readonly Pick<RowOf<'notes'>, 'ownerId' | 'hiddenFrom'>[]): Gap[] {
  const { people } = access;
  const readers = uniqBy(notes, ({ ownerId, hiddenFrom }) => `${ownerId} ${hiddenFrom}`).flatMap(
    ({ ownerId, hiddenFrom }) => {
      const named = ownerId > 0 ? userHolder(ownerId) : groupHolder(-ownerId);
      const active = people.users.filter(
        (user) =>
          !user.blocked &&
          (ownerId === 0
            ? access.hasRight(userHolder(user.id), 'runTools')
            : user.id === ownerId || groupIdsOf(user).includes(-ownerId)),
      );
      if (active.length === 0 && ownerId < 0) return { holder: named, reader: named };
      return active
        .filter((user) => !isHiddenFrom(hiddenFrom, namesToHideBy(people, user)))
        .map(({ id }) => userHolder(id))
        .map((reader) => ({ holder: ownerId === 0 ? (access.sourcesOf(reader)[0] ?? reader) : named, reader }));
    },
  );
  return [...groupBy(readers, ({ holder }) => keyOfHolder(holder)).values()].flatMap((rows) =>
    gapOf(
      access,
      (rows[0] as (typeof readers)[number]).holder,
      TO_GET_NOTES,
      rows.map(({ reader }) => reader),
    ),
  );
}
