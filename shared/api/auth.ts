import { z } from 'zod';
import { type MethodTable, returns } from './method.ts';

/** What a caller asks of a server about its own sign-in and requests. */
export const authApi = {
  'auth.signIn': {
    right: 'anyone',
    input: z.strictObject({ login: z.string(), password: z.string() }),
    output: returns<{ token: string }>(),
  },
  'auth.signOut': { right: 'signedIn', forAgents: true, input: z.strictObject({}), output: returns<null>() },
  /** Takes the id of a request that its caller is about to hang up on, on purpose. */
  'request.cancel': { right: 'signedIn', forAgents: true, input: z.uuid(), output: returns<null>() },
} satisfies MethodTable;
