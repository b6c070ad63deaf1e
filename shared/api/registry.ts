import { z } from 'zod';
import type { FileChange, RowChange } from '../registry/changeSet.ts';
import type { Registry } from '../registry/registry.ts';
import { type MethodTable, returns } from './method.ts';

export const MAX_SUMMARY = 200;

const id = z.int().max(2 ** 32 - 1);
const holder = id.positive().nullable();
const text = z.string();
const described = { id: id.refine((value) => value !== 0), pos: z.number(), name: text, descr: text };

function changesOf<Table extends string, Row extends z.ZodType<{ id: number }>>(table: Table, row: Row) {
  return z.strictObject({ table: z.literal(table), before: row.nullable(), after: row.nullable() });
}

const rows = z.array(
  z
    .discriminatedUnion('table', [
      changesOf('nodes', z.object({ ...described, parentId: id, folder: z.boolean(), unit: text })),
      changesOf('commands', z.object({ ...described, toolId: id })),
      changesOf('fields', z.object({ ...described, commandId: id, type: text, required: z.boolean(), default: text })),
      changesOf('grants', z.object({ id: described.id, commandId: id, userId: holder, groupId: holder })),
    ])
    .refine(({ before, after }) => (before && after ? before.id === after.id : before !== after), 'name one row'),
);

export type SaveResult = {
  /** The entry in the history. Null where the store was already as the changes ask. */
  id: number | null;
  /** The ids that new rows were given, by their `rowKey` while unsaved. */
  newIds: Record<string, number>;
  /** The save stands, but the after-write command failed. */
  afterWriteError?: string;
};

/** Someone who holds the registry's tables, so that nothing can be saved. */
export type RegistryLock = { login: string; operation: string; since: string };

export type HistoryEntry = {
  id: number;
  author: string;
  /** In the store's time zone. */
  savedAt: string;
  summary: string;
  rowCount: number;
  fileCount: number;
  /** The entry that this one reverted. */
  reverts: number | null;
  revertedBy: number | null;
};

/** `current` is the file as it is now. */
export type HistoryFile = FileChange & { current: string | null };

export type HistoryDetail = {
  rows: RowChange[];
  /** The tools and commands above the changed rows as they were then, without their descriptions. */
  owners: Pick<Registry, 'nodes' | 'commands'>;
  fileNames: string[];
  /** Null without the right to read modules. */
  files: HistoryFile[] | null;
};

const summary = z.string().max(MAX_SUMMARY);
const token = z.string().min(1).max(40);

export const registryApi = {
  'registry.get': { right: 'viewRegistry', input: z.strictObject({}), output: returns<Registry>() },
  'registry.lock': { right: 'viewRegistry', input: z.strictObject({}), output: returns<RegistryLock | null>() },
  'registry.save': {
    right: 'saveRegistry',
    writes: true,
    /** A save that is sent again with the same `token`, after its answer was lost, is written once. */
    input: z.strictObject({ summary, rows, token: token.optional() }),
    output: returns<SaveResult>(),
  },
  'registry.wasSaved': { right: 'viewRegistry', input: z.strictObject({ token }), output: returns<boolean>() },
  'history.list': {
    right: 'viewRegistry',
    /** Newest first, a page at a time. */
    input: z.strictObject({ beforeId: id.optional() }),
    output: returns<{ entries: HistoryEntry[]; hasMore: boolean }>(),
  },
  'history.get': { right: 'viewRegistry', input: z.strictObject({ id }), output: returns<HistoryDetail>() },
  'history.revert': {
    right: 'saveRegistry',
    writes: true,
    input: z.strictObject({
      id,
      summary,
      /** The reverting changes with their conflicts decided. Without it, a conflict refuses the revert. */
      rows: rows.optional(),
      /** For each file that has changed since: `mine` reverts it all the same, and `theirs` leaves it. */
      files: z.record(z.string(), z.enum(['mine', 'theirs'])).default({}),
    }),
    output: returns<SaveResult>(),
  },
} satisfies MethodTable;
