import { z } from 'zod';
import { isRecord } from '../../shared/registry/fields.ts';
import { didYouMean } from '../../shared/util/nearest.ts';
import { Refusal } from '../../shared/util/refusal.ts';

/** Words a problem for which the schema has no message of its own. */
const withPath: z.core.$ZodErrorMap = (issue) => {
  const usual = z.config().localeError?.(issue);
  return `${issue.path?.join('.')}: ${typeof usual === 'string' ? usual : usual?.message}.`;
};

/**
 * Checks what an agent passed, and names every mistake at once. Null counts as left out. An unknown name is refused:
 * were a misspelt `rehearse` ignored, the call would run for real.
 */
export function readArguments<Schema extends z.ZodObject>(schema: Schema, given: unknown, lead = ''): z.output<Schema> {
  const named = Object.entries(isRecord(given) ? given : {}).filter(
    ([, value]) => value !== null && value !== undefined,
  );
  const parsed = schema.safeParse(Object.fromEntries(named), { error: withPath });
  if (parsed.success) return parsed.data;
  const known = Object.keys(schema.shape);
  const problems = parsed.error.issues.slice(0, 20).map((issue) => {
    if (issue.code !== 'unrecognized_keys') return issue.message;
    const [first = ''] = issue.keys;
    return `There is no argument [${issue.keys.join(', ').slice(0, 200)}] - ${didYouMean(first, known)}the arguments are: ${known.join(', ') || 'none'}.`;
  });
  throw new Refusal('invalid', lead + [...new Set(problems)].join(' '));
}
