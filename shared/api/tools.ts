import { z } from 'zod';
import type { Outcome, PoolOutcome } from '../call/outcome.ts';
import { type RowsFromFile, rowsSource, rowsUrl, type SheetPreview } from '../sheets/mapping.ts';
import { UNIT_BYTES, UNIT_OR_MANIFEST } from '../units/unitText.ts';
import { limits } from '../util/limits.ts';
import { type MethodTable, returns } from './method.ts';

const attachment = z.strictObject({
  content: z.instanceof(Uint8Array),
  /** `entity`, `elem_id`, `kind_key`, `real_name` and any keys of the command's own. */
  entry: z.record(z.string(), z.unknown()),
});

export type Attachment = z.infer<typeof attachment>;

export const callRequest = z.strictObject({
  unit: z.string().max(200),
  command: z.string().max(200),
  /** The object of fields as JSON text, which the engine alone parses. */
  params: z.string().default('{}'),
  files: z.array(attachment).default([]),
  /** A spreadsheet whose rows fill a `jsonl` field. */
  rowsSource: rowsSource.optional(),
  /** The same, for a spreadsheet that is fetched from a host which the tool may reach. */
  rowsUrl: rowsUrl.optional(),
  debug: z.boolean().default(false),
  rehearse: z.boolean().default(false),
  /** Asks a person's rehearsal for a `prediction`. */
  keepsPrediction: z.boolean().optional(),
  /** Writes only what that rehearsal showed. Otherwise the verdict is `changed_since`, with a new rehearsal. */
  asPredicted: z
    .string()
    .max(64)
    .regex(/^[\w -]+$/)
    .optional(),
  /** The database itself keeps the call from writing. */
  readOnly: z.boolean().optional(),
  /** The `notesDigest` of the critical notes that the agent has read. If they have changed, it is a `conflict`. */
  notesRead: z.string().max(100).optional(),
  /** Runs as another employee. Needs the module-save right. */
  asUserId: z.int().positive().optional(),
  /** Asks for the SQL, printed text and stack, which come only to holders of the module-save right. */
  inspect: z.boolean().default(false),
  /** Code that stands in for files of `units/`. Only in a rehearsal, and with the module-save right. */
  unsaved: z.record(z.string().regex(UNIT_OR_MANIFEST), z.string().max(UNIT_BYTES)).default({}),
});

/** Once the file has been read, its rows are in `params`, and `fromFile` stands in place of `rowsSource`. */
export type CallRequest = z.infer<typeof callRequest> & { fromFile?: RowsFromFile };

export const poolRequest = z.strictObject({
  /** In `params`, a text such as `@name.id` stands for that field of an earlier step's answer. */
  steps: z
    .array(
      callRequest
        .pick({ unit: true, command: true, params: true, debug: true, rehearse: true })
        .extend({ name: z.string().max(100).default('') }),
    )
    .min(1)
    .max(limits.poolSteps),
  /** Unless every step succeeds, all their writes are taken back. */
  atomic: z.boolean().default(false),
  /** Each step sees what the ones before it would have written. */
  rehearse: z.boolean().default(false),
  /** No step starts that would, by the longest so far, end after this long. */
  seconds: z.number().positive().optional(),
});

export type PoolRequest = z.infer<typeof poolRequest>;

const unit = z.string().max(200).optional();

/** The lists return `tool_list`'s exact text. */
export const toolsApi = {
  'tools.list': { right: 'listTools', forAgents: true, input: z.strictObject({ unit }), output: returns<string>() },
  'tools.listAs': {
    right: 'viewRegistry',
    input: z.strictObject({ userId: z.int(), unit }),
    output: returns<string>(),
  },
  'tools.run': {
    right: 'runTools',
    forAgents: true,
    writes: 'ungated',
    input: callRequest,
    output: returns<Outcome>(),
  },
  /** Fetches a spreadsheet as that command's `rowsUrl` would, and shows its table. */
  'tools.previewUrl': {
    right: 'runTools',
    forAgents: true,
    input: rowsUrl
      .pick({ url: true, field: true, sheet: true, header: true })
      .extend(callRequest.pick({ unit: true, command: true }).shape),
    output: returns<SheetPreview & { name: string }>(),
  },
  'tools.pool': {
    right: 'runTools',
    forAgents: true,
    writes: 'ungated',
    input: poolRequest,
    output: returns<PoolOutcome>(),
  },
} satisfies MethodTable;
