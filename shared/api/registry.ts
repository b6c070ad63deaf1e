import { mapValues } from 'es-toolkit';
import { z } from 'zod';
import type { FileChange, RowChange } from '../registry/changeSet.ts';
import type { Registry } from '../registry/registry.ts';
import {
  type Family,
  isRights,
  type Property,
  REGISTRY_TABLES,
  type RegistryTable,
  TABLES,
} from '../registry/tables.ts';
import { type MethodTable, returns } from './method.ts';

export const MAX_SUMMARY = 200;

const id = z.int().max(2 ** 32 - 1);

const KINDS: Record<Property['kind'], z.ZodType> = {
  line: z.string(),
  text: z.string(),
  flag: z.boolean(),
  holder: id.positive().nullable(),
};

function changeIn(table: RegistryTable): z.ZodObject {
  const { parent, values } = TABLES[table];
  const row = z.object({
    id: id.refine((value) => value !== 0),
    [parent.key]: id,
    ...(!isRights(table) && { pos: z.number() }),
    ...mapValues(values, ({ kind }) => KINDS[kind]),
  });
  return z.strictObject({ table: z.literal(table), before: row.nullable(), after: row.nullable() });
}

const change = z.discriminatedUnion('table', REGISTRY_TABLES.map(changeIn) as [z.ZodObject]);

const rows = z.array(
  (change as z.ZodType as z.ZodType<RowChange, RowChange>).refine(
    ({ before, after }) => (before && after ? before.id === after.id : before !== after),
    'name one row',
  ),
);

export type SaveResult = {
  /** The entry in the history. Null where the store was already as the changes ask. */
  id: number | null;
  /** The ids that new rows were given, by their `rowKey` while unsaved. */
  newIds: Record<string, number>;
  /** Every row that changed, as it is stored now. */
  written: RowChange[];
  /** The save stands, but the after-write command failed. */
  afterWriteError?: string;
};

/** Someone who holds the registry's tables, so that nothing can be saved. */
export type RegistryLock = { login: string; operation: string; since: string };

/** For each family of tables, a text that changes when any program changes one of its rows. */
export type Stamps = Partial<Record<Family, string>>;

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
  /** The rows above the changed ones as they were then, without their descriptions. */
  owners: Partial<Registry>;
  fileNames: string[];
  /** Null without the right to read modules. */
  files: HistoryFile[] | null;
};

/** A longer one is cut. */
const summary = z.string();
const tableName = z.enum(REGISTRY_TABLES);
const token = z.string().min(1).max(40);

export const registryApi = {
  'registry.get': { right: 'viewRegistry', input: z.strictObject({}), output: returns<Registry>() },
  'registry.stamps': { right: 'viewRegistry', input: z.strictObject({}), output: returns<Stamps>() },
  /** These notes, whole. They are too many to come with `registry.get`. */
  'registry.notes': {
    right: 'viewRegistry',
    input: z.strictObject({ ids: z.array(id).max(100_000) }),
    output: returns<NonNullable<Registry['notes']>>(),
  },
  /** Who holds a table that a save of these tables needs. */
  'registry.lock': {
    right: 'viewRegistry',
    input: z.strictObject({ tables: z.array(tableName).max(20).default(['nodes']) }),
    output: returns<RegistryLock | null>(),
  },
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
  /** These deleted rows with what stood above and under them, as far as recent saves hold them. */
  'history.deleted': {
    right: 'viewRegistry',
    input: z.strictObject({ rows: z.array(z.strictObject({ table: tableName, id })).max(100_000) }),
    output: returns<Registry>(),
  },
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
