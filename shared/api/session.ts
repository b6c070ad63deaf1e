import { z } from 'zod';
import type { Actor } from '../access/rights.ts';
import type { Wording } from '../util/refusal.ts';
import type { KeyScope } from './keys.ts';
import { type MethodTable, returns } from './method.ts';

export type Session = {
  actor: Actor;
  group: { id: number; skey: string; name: string } | null;
  store: {
    /** Stable across restarts, for keeping drafts apart. */
    key: string;
    name: string;
    isDemo: boolean;
    /** Which layout its tables have: people sign in with a password only in 402. */
    version: '402' | '520';
    database: string;
    /** False where the folder may be only a copy of the live one, so that modules and attachments are not saved. */
    isLiveFolder: boolean;
    /** False where the database login could not create Toolroom's tables, so that the store is only browsed. */
    hasState: boolean;
    /** `basic` notes have no kinds, so none is critical. */
    tables: { memory: 'full' | 'basic' | 'none'; repository: boolean };
  };
  /** Null without the right to list tools. */
  toolCount: number | null;
  /** The caller holds the database password rather than a sign-in to a server. */
  isDirect: boolean;
  scope: KeyScope;
  build: string;
};

/** Something that Toolroom needs of the database's host. With an `error`, a part of Toolroom does not work. */
export type HostProblem = {
  code: 'privileges' | 'connectionLimit' | 'readOnly' | 'ownTables' | 'remadeTables';
  level: 'error' | 'warning';
  message: Wording;
  /** The SQL with which the database's administrator mends it. */
  statement?: string;
};

export const sessionApi = {
  /** Tests the login's privileges, its connection limit and Toolroom's own tables, and changes nothing. */
  'session.hostProblems': { right: 'viewRegistry', input: z.strictObject({}), output: returns<HostProblem[]>() },
  'session.get': { right: 'signedIn', forAgents: true, input: z.strictObject({}), output: returns<Session>() },
} satisfies MethodTable;
