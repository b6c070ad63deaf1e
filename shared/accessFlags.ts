import { type Access, userHolder } from './access.ts';
import { groupIdsOf, type User } from './people.ts';
import type { Grant } from './registry.ts';
import { rights } from './rights.ts';

/** The operations that each command's code also needs, by the command's id. */
export type Needs = ReadonlyMap<number, readonly string[]>;

/** What keeps an employee from using commands that they hold. */
export type Flag = { user: User; lacksToCall: string[]; lacksForCode: string[] };

const TO_CALL = [...rights.listTools, ...rights.runTools];

/** Undefined where nothing stands in the way of commands that need these operations. */
export function flagOf(access: Access, user: User, needed: Iterable<string>): Flag | undefined {
  const lacks = (operation: string): boolean => !access.hasOperation(userHolder(user.id), operation);
  const flag = { user, lacksToCall: TO_CALL.filter(lacks), lacksForCode: [...needed].filter(lacks) };
  return user.blocked || flag.lacksToCall.length + flag.lacksForCode.length > 0 ? flag : undefined;
}

/**
 * The flag of everyone who holds any command, by user id. Code's needs count only for commands granted by a row: one who
 * has them all by editing the tools is not meant to get every right of the store.
 */
export function flagsOf(access: Access, grants: readonly Grant[], needs: Needs): Map<number, Flag> {
  const ofUser = new Map<number | null, Set<string>>();
  const ofGroup = new Map<number | null, Set<string>>();
  const note = (holders: typeof ofUser, id: number | null, commandId: number): void => {
    const operations = holders.get(id) ?? new Set();
    holders.set(id, operations);
    for (const operation of needs.get(commandId) ?? []) operations.add(operation);
  };
  for (const { userId, groupId, commandId } of grants) {
    note(ofUser, userId, commandId);
    note(ofGroup, groupId, commandId);
  }

  const flags = new Map<number, Flag>();
  for (const user of access.people.users) {
    const sources = [ofUser.get(user.id), ...groupIdsOf(user).map((id) => ofGroup.get(id))].filter(
      (one) => one !== undefined,
    );
    const hasCommands = sources.length > 0 || access.hasEveryCommand(userHolder(user.id));
    const flag = hasCommands && flagOf(access, user, new Set(sources.flatMap((source) => [...source])));
    if (flag) flags.set(user.id, flag);
  }
  return flags;
}
