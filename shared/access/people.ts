import { groupBy } from '../registry/tree.ts';

export type User = {
  id: number;
  login: string;
  name: string;
  groupId: number | null;
  /** The second group, which only 402 tables have. */
  addedGroupId: number | null;
  blocked: boolean;
  hasPassword: boolean;
};

export type Group = { id: number; skey: string; name: string };

/** A row of the store's operations, with those whose own row grants it. Several may carry one command, and any counts. */
export type Operation = {
  command: string;
  name: string;
  userIds: number[];
  groupIds: number[];
  /** Its allowed hours, only while the store's clock is outside them. */
  closedHours?: string;
};

export type People = {
  users: User[];
  groups: Group[];
  operations: Operation[];
  /** Who holds each right on at least one section of the catalog. Absent where the store has no catalog. */
  catalogRights?: Operation[];
};

/** Whom a grant is given to. */
export type Holder = { kind: 'user' | 'group'; id: number };

/** What can be told of a command from its code. `command` is in lower case. */
export type Need = {
  unit: string;
  command: string;
  /** The rights that it checks itself, besides the grant: operations, and rights on catalog sections. */
  operations: string[];
  deletes: boolean;
  /** It writes people, groups, rights or the registry. */
  changesRights: boolean;
  /** Its module, a library of it, or its function is missing. */
  lacksCode?: true;
};

/** `functions` are those that can be called, in lower case, or null where the code does not tell. */
export type ModuleNeeds = { unit: string; needs: Need[]; functions: string[] | null };

/** What an employee's agent can do now with the commands that they hold, and what stops the rest. */
export type Readiness = {
  held: number;
  callable: number[];
  /** It may read the database with SQL, which takes no command. */
  readsSql: boolean;
  isBlocked: boolean;
  lacking: Pick<Operation, 'command' | 'name'>[];
  closedHours?: string;
  withoutCode: number;
  /** It has no right to find or read some of the notes that are written for it. */
  missesNotes: boolean;
};

export type PeopleAction =
  | 'userAdded'
  | 'renamed'
  | 'loginChanged'
  | 'groupsChanged'
  | 'blocked'
  | 'unblocked'
  | 'passwordSet'
  | 'groupAdded'
  | 'granted'
  | 'revoked'
  | 'sectionsGranted'
  | 'sectionsRevoked';

/** Names are kept as they were then, so that a later rename hides nothing. */
export type PeopleLogEntry = {
  id: number;
  time: string;
  author: string;
  action: PeopleAction;
  subject: string;
  detail: string;
};

export const LOGIN = /^\w[\w.@-]{0,99}$/;

export function groupIdsOf(user: Pick<User, 'groupId' | 'addedGroupId'>): number[] {
  return [...new Set([user.groupId, user.addedGroupId])].filter((id) => id !== null);
}

export function membersByGroup({ users }: People): Map<number, User[]> {
  const memberships = users.flatMap((user) => groupIdsOf(user).map((groupId) => ({ groupId, user })));
  const groups = groupBy(memberships, ({ groupId }) => groupId);
  return new Map([...groups].map(([groupId, members]) => [groupId, members.map(({ user }) => user)]));
}

export function keyOfHolder({ kind, id }: Holder): string {
  return `${kind}${id}`;
}

export function nameOfUser(user: Pick<User, 'login' | 'name'>): string {
  return user.name || user.login;
}

export function nameOfGroup(group: Group): string {
  return group.name || group.skey || `#${group.id}`;
}
