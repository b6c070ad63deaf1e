import { z } from 'zod';
import { type MethodTable, returns } from './method.ts';

/** `agent` reaches only what MCP offers. `read` does too, and writes nothing. */
export const KEY_SCOPES = ['full', 'agent', 'read'] as const;

export type KeyScope = (typeof KEY_SCOPES)[number];

/** A personal key as it is listed. Its secret is stored nowhere. */
export type PersonalKey = {
  id: number;
  userId: number;
  login: string;
  name: string;
  scope: KeyScope;
  /** The secret's last characters, to tell which key a configuration holds. Empty for an OAuth grant. */
  hint: string;
  issuer: string;
  issuedAt: string;
  /** To the minute. Null if it was never used. */
  usedAt: string | null;
};

export type IssuedKey = { id: number; login: string; name: string; scope: KeyScope; secret: string };

/** Everyone manages their own keys. Other people's are the owner's alone, since a key is the whole account. */
export const keysApi = {
  'keys.list': { right: 'signedIn', input: z.strictObject({}), output: returns<PersonalKey[]>() },
  'keys.issue': {
    right: 'signedIn',
    writes: 'ungated',
    input: z.strictObject({
      name: z
        .string()
        .trim()
        .min(1, 'Name the key after the place where it will be used')
        .max(100)
        .regex(/^\P{Cc}*$/u, 'A name is one line of text'),
      scope: z.enum(KEY_SCOPES).default('full'),
      /** The caller's own unless named. */
      login: z.string().max(100).optional(),
    }),
    output: returns<IssuedKey>(),
  },
  'keys.revoke': {
    right: 'signedIn',
    writes: 'ungated',
    input: z.strictObject({ id: z.int().positive() }),
    output: returns<null>(),
  },
} satisfies MethodTable;
