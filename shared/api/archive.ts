import { z } from 'zod';
import type { Comparison, Export } from '../archive/archive.ts';
import { SHOP_TOOL_NAMES } from '../archive/shopTools.ts';
import type { FolderExport } from '../archive/toolFolder.ts';
import { type MethodTable, returns } from './method.ts';
import type { SaveResult } from './registry.ts';

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

/** Some tools, by module or address. None means all. */
const units = z.array(z.string().max(255)).default([]);

/** An archive's bytes, a folder's files by path, or the set of tools that Toolroom ships. */
const source = z.union([bytes, z.strictObject({ files: z.record(z.string(), bytes) }), z.literal('shipped')]);

export type ArchiveSource = z.infer<typeof source>;

/** `changeSetId` is the entry of the history that reverts it. */
export type Transferred = Omit<SaveResult, 'id' | 'newIds' | 'written'> & {
  changeSetId: number | null;
  transferred: number;
};

export const archiveApi = {
  /** The caller writes the bytes on their own computer. */
  'archive.export': {
    right: 'exportTools',
    forAgents: true,
    input: z.strictObject({ units }),
    output: returns<Export>(),
  },
  'archive.exportFolder': {
    right: 'exportTools',
    forAgents: true,
    input: z.strictObject({ units }),
    output: returns<FolderExport>(),
  },
  /** Code is shown only to those who may read or export it. */
  'archive.compare': {
    right: 'compareArchives',
    forAgents: true,
    input: z.strictObject({ source, units }),
    output: returns<Comparison>(),
  },
  /** Saves the named differences as one change set. Files need the module-save right too. */
  'archive.transfer': {
    right: 'saveRegistry',
    writes: true,
    input: z.strictObject({
      source,
      differences: z.array(z.string().max(100)).min(1),
      summary: z.string().default('Transfer from an archive'),
    }),
    output: returns<Transferred>(),
  },
  /** Transfers what the store lacks of these shipped tools. `differing` counts what it has in another version. */
  'archive.add': {
    right: ['saveRegistry', 'saveModules'],
    writes: true,
    input: z.strictObject({
      tools: z.array(z.enum(SHOP_TOOL_NAMES)).min(1),
      summary: z.string().default('Add shipped tools'),
    }),
    output: returns<Pick<Transferred, 'changeSetId' | 'transferred' | 'afterWriteError'> & { differing: number }>(),
  },
} satisfies MethodTable;
