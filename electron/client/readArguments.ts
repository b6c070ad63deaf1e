import { z } from 'zod';
import { isRecord } from '../../shared/registry/fields.ts';
import { didYouMean } from '../../shared/util/nearest.ts';
import { Refusal } from '../../shared/util/refusal.ts';

/** n8n adds the first four to every call, and Gemini CLI the last. */
const ADDED_BY_CLIENTS = ['toolCallId', 'sessionId', 'action', 'chatInput', 'wait_for_previous'];

/** Words a problem for which the schema has no message of its own. */
const withPath: z.core.$ZodErrorMap = (issue) => {
  const usual = z.config().localeError?.(issue);
  return `${issue.path?.join('.')}: ${typeof usual === 'string' ? usual : usual?.message}.`;
};

/** Some clients fill in every argument that the model left out. */
function isEmpty(value: unknown): boolean {
  return value === '' || (Array.isArray(value) && value.length === 0);
}

/** Some clients send every list, object and number as JSON text. */
function fromText(schema: z.ZodType | undefined, value: unknown): unknown {
  if (typeof value !== 'string' || !schema || schema.safeParse(value).success) return value;
  try {
    const parsed: unknown = JSON.parse(value);
    return parsed === null || isEmpty(parsed) || schema.safeParse(parsed).success ? parsed : value;
  } catch {
    return value;
  }
}

export type Reading = {
  /** Begins a refusal. */
  lead?: string;
  /** Arguments for which an empty text or list does not mean "left out". */
  mayBeEmpty?: readonly string[];
};

/**
 * Checks what an agent passed, and names every mistake at once. Null, `""` and `[]` count as left out. An unknown name
 * is refused: were a misspelt `rehearse` ignored, the call would run for real.
 */
export function readArguments<Schema extends z.ZodObject>(
  schema: Schema,
  given: unknown,
  { lead = '', mayBeEmpty = [] }: Reading = {},
): z.output<Schema> {
  const known = Object.keys(schema.shape);
  const named = Object.entries(isRecord(given) ? given : {})
    .filter(([name]) => known.includes(name) || !ADDED_BY_CLIENTS.includes(name))
    .map(([name, value]) => [name, known.includes(name) ? fromText(schema.shape[name], value) : value] as const)
    .filter(([name, value]) => value !== null && value !== undefined && (!isEmpty(value) || mayBeEmpty.includes(name)));
  const parsed = schema.safeParse(Object.fromEntries(named), { error: withPath });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 20).map((issue) => {
    if (issue.code !== 'unrecognized_keys') return issue.message;
    const [first = ''] = issue.keys;
    return `There is no argument [${issue.keys.join(', ').slice(0, 200)}] - ${didYouMean(first, known)}the arguments are: ${known.join(', ') || 'none'}.`;
  });
  throw new Refusal('invalid', lead + [...new Set(problems)].join(' '));
}
