import { z } from 'zod';
import { type MethodTable, returns } from './method.ts';

/** Why the storefront has not been told of a write. */
export type StorefrontProblem = 'noAddress' | 'unreachable' | 'notInstalled' | 'wrongAnswer' | 'otherStore';

export type StorefrontStatus = {
  /** What the owner chose: an address, `off`, or the empty text for the default. */
  setting: string;
  /** The site that is told of writes, if any is. */
  address: string | null;
  /** Null while all is well. `noAddress` shows before any write. */
  problem: StorefrontProblem | null;
  /** Bare names of the tables that the site has not been told of. */
  waiting: string[];
};

export const storefrontApi = {
  'storefront.get': { right: 'signedIn', input: z.strictObject({}), output: returns<StorefrontStatus>() },
  /** The owner's alone, since the server requests this address. It is tried at once. */
  'storefront.set': {
    right: 'signedIn',
    writes: 'ungated',
    input: z.strictObject({ setting: z.string().trim().max(400) }),
    output: returns<StorefrontStatus>(),
  },
} satisfies MethodTable;
