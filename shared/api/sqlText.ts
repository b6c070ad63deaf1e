import { z } from 'zod';
import { type MethodTable, returns } from './method.ts';
import { SQL_EXECUTE, SQL_SELECT } from './queries.ts';

/** `params` is JSON text of `{"pool": [steps]}`. It does not parse when `isCut`. */
export type SqlText = { params: string; isCut: boolean };

export function isSqlCall({ unit, command }: { unit: string; command: string }): boolean {
  return unit === '' && (command === SQL_SELECT || command === SQL_EXECUTE);
}

const id = z.int().positive();

/** Lists of calls and of requests carry only the start of a long SQL call. These give the rest. */
export const sqlTextApi = {
  /** With password-like values masked. Null where the journal has no more than its entry does. */
  'sqlText.ofCall': { right: 'signedIn', input: z.strictObject({ call: id }), output: returns<SqlText | null>() },
  /** Each SQL call of a waiting request, just as it would run: a mask could hide part of a statement. `step` counts from 1. */
  'sqlText.ofRequest': {
    right: 'saveRegistry',
    input: z.strictObject({ id }),
    output: returns<{ step: number; params: string }[]>(),
  },
} satisfies MethodTable;
