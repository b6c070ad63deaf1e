import { memoize } from 'es-toolkit';
import type { CatalogNode, Registry } from '../registry/registry.ts';
import { childrenOf } from '../registry/registryEdits.ts';
import { groupBy } from '../registry/tree.ts';
import { type Access, groupHolder, userHolder } from './access.ts';
import { type AnyGrant, type GrantedId, parseFlagId } from './grants.ts';
import { type Holder, keyOfHolder, membersByGroup, type Need, type User } from './people.ts';
import { rights } from './rights.ts';

/** What each command's code needs and does, by the command's id. */
export type Needs = ReadonlyMap<GrantedId, Need>;

/** Rights that the holder of a grant must be given for its commands to work. */
export type Gap = { holder: Holder; operations: string[] };

/** What keeps an employee from using commands that they hold. `closedHours` are the allowed ones, which it is now outside. */
export type Flag = { user: User; gaps: Gap[]; closedHours: string | undefined };

const TO_CALL = [...rights.listTools, ...rights.runTools];
/** The engine keeps these to their allowed hours. A module's own check of a right ignores the hours. */
const TIMED: readonly string[] = [...TO_CALL, ...rights.listSections, ...rights.readSections, ...rights.writeSections];

export function needsByCommand(registry: Registry, tools: readonly CatalogNode[], found: readonly Need[]): Needs {
  const ofUnit = groupBy(found, (need) => need.unit);
  const needs = new Map<number, Need>();
  for (const tool of tools) {
    const ofCommand = new Map(ofUnit.get(tool.unit)?.map((need) => [need.command, need]));
    for (const { id, name } of childrenOf(registry, 'commands', tool.id)) {
      const need = ofCommand.get(name.toLowerCase());
      if (need) needs.set(id, need);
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
  return flagFrom(access, user, [wanted], !grantee);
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
    const operations = operationsFor(needs, commandIds).filter((operation) =>
      callers.some((caller) => !access.hasOperation(caller, operation)),
    );
    return operations.length > 0 && access.knows(holder) ? [{ holder, operations }] : [];
  });
}
