import { isPlainObject } from 'es-toolkit';
import { z } from 'zod';
import { limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { say } from './wordings.ts';

const SHOWN_PROBLEMS = 10;

// Without it, each of a million bad rows gets its own list of problems.
const FIRST_PROBLEM_ONLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

function requireShortLists(input: unknown): void {
  for (const value of isPlainObject(input) ? Object.values(input) : []) {
    if (Array.isArray(value) && value.length > limits.listEntries)
      throw new Refusal('too_large', say.listTooLong(limits.listEntries));
  }
}

/** Bad input is refused in a time that does not grow with how bad it is. */
export function parseInput<Input>(schema: z.ZodType<Input>, input: unknown): Input {
  requireShortLists(input);
  const parsed = schema.safeParse(input, FIRST_PROBLEM_ONLY);
  if (parsed.success) return parsed.data;
  const problems = z.prettifyError({ issues: parsed.error.issues.slice(0, SHOWN_PROBLEMS) }).slice(0, 4000);
  throw new Refusal('invalid', say.badInput(problems));
}
