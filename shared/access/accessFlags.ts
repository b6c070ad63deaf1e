import { memoize } from 'es-toolkit';
import { type Access, userHolder } from './access.ts';
import type { User } from './people.ts';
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
export function flagsOf(access: Access, needs: Needs): Map<number, Flag> {
  // Once for a group, however many members it has.
  const neededFor = memoize(
    (commands: ReadonlySet<number>) => new Set([...commands].flatMap((commandId) => needs.get(commandId) ?? [])),
  );
  const flags = new Map<number, Flag>();
  for (const user of access.people.users) {
    const holder = userHolder(user.id);
    const sources = [holder, ...access.groupsOf(holder)].map((one) => access.ownCommands(one));
    if (!access.hasEveryCommand(holder) && sources.every(({ size }) => size === 0)) continue;
    const flag = flagOf(access, user, new Set(sources.flatMap((commands) => [...neededFor(commands)])));
    if (flag) flags.set(user.id, flag);
  }
  return flags;
}
