import type { CallFolder } from '../../shared/savedCalls/folder.ts';
import { host } from './api.ts';

/** A folder of this computer, reached through the window's host. */
export function hostFolder(folder: string): CallFolder {
  return {
    list: async () => (await host('callFolder.list', { folder })).paths,
    read: (path) => host('callFolder.read', { folder, path }),
    write: async (path, content) => void (await host('callFolder.write', { folder, path, content })),
    remove: async (path) => void (await host('callFolder.remove', { folder, path })),
  };
}
