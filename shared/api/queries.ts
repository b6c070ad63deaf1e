import { z } from 'zod';
import type { Outcome } from '../call/outcome.ts';
import { type MethodTable, returns } from './method.ts';
import { callRequest } from './tools.ts';

/** The `command` of a pool of SQL steps in the journal and in a request. Its `unit` is empty. */
export const SQL_SELECT = 'engine_db_select';
export const SQL_EXECUTE = 'engine_db_execute';

const name = z.string().min(1).max(100);
const value = z.union([z.string(), z.number(), z.boolean(), z.null()], {
  error: 'is one text, number, true, false or null. For a list, name each value: IN (:A, :B)',
});
/** An id, or `@name` of an earlier step. */
const id = z.union([z.string().regex(/^(\d{1,19}|@.+)$/), z.int().nonnegative()]);
const tables = z.array(name).min(1).max(500);
const statement = { sql: z.string().min(1), params: z.record(z.string(), value).default({}) };

function step<Do extends string, Shape extends z.ZodRawShape>(kind: Do, shape: Shape) {
  return z.strictObject({ do: z.literal(kind), name: name.optional(), ...shape });
}

export const queryStep = z.discriminatedUnion('do', [
  step('select', { ...statement, big: z.boolean().optional(), output: name.optional() }),
  step('dependent', { table: name, ids: z.array(id).optional() }),
  step('lock', { tables }),
  step('unlock', { tables: tables.optional() }),
  step('generate', { table: name }),
  step('modify', statement),
  step('insert', { table: name, rows: z.array(z.record(z.string(), value)).min(1) }),
  step('tree_add', { table: name, parent_id: id }),
  step('tree_move', { table: name, id, parent_id: id }),
  step('tree_up', { table: name, id }),
  step('tree_down', { table: name, id }),
  step('tree_remove', { table: name, id }),
  step('clear_dependent', { table: name }),
  step('change', { tables }),
]);

export type QueryStep = z.output<typeof queryStep>;

/** `secret` and `setting` are always hidden. `derived` is computed from a hidden column. */
export type HiddenWhy = 'secret' | 'setting' | 'personal' | 'chosen' | 'derived';

/** `own`: Toolroom's tables, notes and the repository. `key`: its rows are named or ordered by a hidden column. */
export type TableHiddenWhy = 'own' | 'key' | 'view';

export type TablePrivacy = {
  table: string;
  hiddenWhy?: TableHiddenWhy;
  /** `isOpened`: it looks personal, and the owner has opened it. */
  columns: { name: string; hiddenWhy?: HiddenWhy; isOpened?: true }[];
};

/** `params` is JSON text of `{"pool": [steps]}`. */
const poolRequest = callRequest.pick({
  params: true,
  rehearse: true,
  asUserId: true,
  inspect: true,
  notesRead: true,
  keepsPrediction: true,
  asPredicted: true,
});

export const queriesApi = {
  /** `engine_db_tables`' answer. */
  'queries.tables': {
    right: 'listTables',
    forAgents: true,
    input: z.strictObject({ name: z.string().max(200).optional() }),
    output: returns<object>(),
  },
  'queries.select': { right: 'selectSql', forAgents: true, input: poolRequest, output: returns<Outcome>() },
  'queries.execute': {
    right: 'executeSql',
    forAgents: true,
    writes: 'ungated',
    input: poolRequest,
    output: returns<Outcome>(),
  },
  'queries.privacy': { right: 'viewRegistry', input: z.strictObject({}), output: returns<TablePrivacy[]>() },
  'queries.setHidden': {
    right: 'saveRegistry',
    writes: 'ungated',
    input: z.strictObject({ table: z.string().max(64), column: z.string().max(64), isHidden: z.boolean() }),
    output: returns<null>(),
  },
} satisfies MethodTable;
