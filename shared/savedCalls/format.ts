import { z } from 'zod';
import { mapping } from '../sheets/mapping.ts';
import { isExactNumber, isExactObject, parseExact, writeExact } from '../util/exactJson.ts';
import { messageOf, Refusal } from '../util/refusal.ts';
import { say } from './wordings.ts';

export const CALL_SUFFIX = '.call.json';

const count = z.preprocess((value) => (isExactNumber(value) ? Number(String(value)) : value), z.int().nonnegative());
const object = z.custom<Record<string, unknown>>(isExactObject, 'Expected an object in { }');
const rowCount = z.union([count, z.strictObject({ min: count.optional(), max: count.optional() })], {
  error: 'Expected a number of rows, or {"min": …, "max": …}',
});
const changeCounts = z.strictObject({ added: count.optional(), changed: count.optional(), removed: count.optional() });

const expectation = z.strictObject({
  result: z.boolean().default(true),
  /** A part of the message. */
  message: z.string().optional(),
  /** Keys that `detail` must have, with these values. It may have others. */
  detail: object.optional(),
  rows: z.record(z.string(), rowCount).optional(),
  /** All that a rehearsal would write, by table. */
  changes: z.record(z.string(), changeCounts).optional(),
});

const savedCall = z.strictObject({
  name: z.string().min(1).optional(),
  unit: z.string().min(1),
  command: z.string().min(1),
  /** An employee's login. Without it the call runs as whoever runs the tests. */
  as: z.string().min(1).optional(),
  params: object.default({}),
  /** Each `file` is a path from the call's own folder. */
  files: z.array(z.looseObject({ file: z.string().min(1) })).optional(),
  rows_source: mapping
    .extend({ field: z.string().min(1).optional(), file: z.string().min(1), header: count.optional() })
    .optional(),
  expect: expectation.default({ result: true }),
});

export type Expectation = z.infer<typeof expectation>;

/** Numbers in `params` and `detail` keep their digits: write them with `writeExact`. */
export type SavedCall = z.infer<typeof savedCall>;

export function parseSavedCall(text: string): SavedCall {
  let json: unknown;
  try {
    json = parseExact(text);
  } catch (error) {
    throw new Refusal('invalid', say.brokenJson(messageOf(error)));
  }
  const parsed = savedCall.safeParse(json);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ` : '') + message);
  throw new Refusal('invalid', say.notACall(issues.join('; ')));
}

export function formatSavedCall(call: SavedCall): string {
  return `${writeExact(call, 2)}\n`;
}

/** A name that every file system takes, made of a person's own words. */
export function fileStem(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['call'];
  return [...words.join('-')].slice(0, 60).join('');
}
