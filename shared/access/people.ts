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

/** An operation of the store, such as `PUT_BRAND`, with those whose own row grants it. */
export type Operation = { command: string; name: string; userIds: number[]; groupIds: number[] };

export type People = { users: User[]; groups: Group[]; operations: Operation[] };

/** Whom a grant is given to. */
export type Holder = { kind: 'user' | 'group'; id: number };

/** The operations that a command's code asks for, besides the grant. `command` is in lower case. */
export type Need = { unit: string; command: string; operations: string[] };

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
  | 'revoked';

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

export function nameOfUser(user: Pick<User, 'login' | 'name'>): string {
  return user.name || user.login;
}

export function nameOfGroup(group: Group): string {
  return group.name || group.skey || `#${group.id}`;
}
