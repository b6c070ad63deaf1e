import { z } from 'zod';
import { returns } from './method.ts';

/** Null is the store's own folder of saved calls, in this computer's work folder. */
const folder = z.string().min(1).nullable();
const path = z.string().min(1).max(1000);

/** A folder of saved calls on the window's own computer. Asked of the host, and never of a store's server. */
export const callFolderApi = {
  'callFolder.list': { input: z.strictObject({ folder }), output: returns<{ folder: string; paths: string[] }>() },
  'callFolder.read': { input: z.strictObject({ folder, path }), output: returns<Uint8Array<ArrayBuffer>>() },
  'callFolder.write': {
    input: z.strictObject({ folder, path, content: z.instanceof(Uint8Array) }),
    output: returns<null>(),
  },
  'callFolder.remove': { input: z.strictObject({ folder, path }), output: returns<null>() },
};
