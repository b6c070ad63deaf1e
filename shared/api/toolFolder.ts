import { z } from 'zod';
import type { WrittenFolder } from '../archive/toolFolder.ts';
import type { ArchiveSource } from './archive.ts';
import { returns } from './method.ts';

const folder = z.string().min(1);

/** A folder of tools on the window's own computer. Asked of the host, and never of a store's server. */
export const toolFolderApi = {
  'toolFolder.read': { input: z.strictObject({ folder }), output: returns<ArchiveSource>() },
  'toolFolder.export': {
    input: z.strictObject({ folder, units: z.array(z.string()) }),
    output: returns<WrittenFolder>(),
  },
};
