import { z } from 'zod';
import { type MethodTable, returns } from './method.ts';

export type Guards = {
  isPaused: boolean;
  maxRows: number | null;
  /** The ids of the commands that are marked "ask first". */
  askFirst: number[];
  /** `engine_db_execute` is marked too. `ask` and `noAsk` take it by that name. */
  asksForSql: boolean;
};

/** `subject` is a command as `UNIT.Command`, the new limit, a column as `table.column`, or a tool and a host. */
export type GuardEvent = {
  id: number;
  /** Milliseconds since 1970. */
  at: number;
  author: string;
  action:
    | 'ask'
    | 'noAsk'
    | 'maxRows'
    | 'noMaxRows'
    | 'pause'
    | 'resume'
    | 'hideColumn'
    | 'openColumn'
    | 'allowHost'
    | 'allowSending'
    | 'denyHost';
  subject: string;
};

const id = z.int().positive();
/** A command's id, or `UNIT.Command`. */
const commands = z.array(z.union([id, z.string().max(400)])).max(20_000);

export const guardsApi = {
  /** `waiting` counts the requests that the caller may decide, and `newestWaiting` is the id of the last. */
  'guards.get': {
    right: 'signedIn',
    input: z.strictObject({}),
    output: returns<Guards & { waiting: number; newestWaiting: number }>(),
  },
  'guards.set': {
    writes: 'ungated',
    right: 'saveRegistry',
    input: z
      .strictObject({ ask: commands, noAsk: commands, maxRows: z.int().min(0).nullable(), isPaused: z.boolean() })
      .partial(),
    output: returns<Guards>(),
  },
  'guards.log': { right: 'viewRegistry', input: z.strictObject({}), output: returns<GuardEvent[]>() },
} satisfies MethodTable;
