import type { ArchiveSource } from '../../../shared/api/archive.ts';
import {
  type FolderAccess,
  type FolderEntry,
  readToolFolder,
  type WrittenFolder,
  writeToolFolder,
} from '../../../shared/archive/toolFolder.ts';
import { call, host, hostKind } from '../../platform/api.ts';
import { pickDirectory } from '../../platform/pickDirectory.ts';

/** A folder of tools on this person's computer. */
export type ToolFolder = {
  name: string;
  read(): Promise<ArchiveSource>;
  export(units: string[]): Promise<WrittenFolder>;
};

/** A server cannot reach this computer's disk, so there the browser asks for the folder and no path is typed. */
export const isPickedByBrowser = hostKind === 'server';

function accessTo(root: FileSystemDirectoryHandle): FolderAccess {
  const locate = async (path: string, create = false): Promise<[FileSystemDirectoryHandle, string]> => {
    const [first = '', second] = path.split('/');
    return second === undefined ? [root, first] : [await root.getDirectoryHandle(first, { create }), second];
  };
  return {
    place: root.name,
    async list(path) {
      const entries: FolderEntry[] = [];
      for await (const [name, entry] of (path ? await root.getDirectoryHandle(path) : root).entries()) {
        const size = entry.kind === 'file' ? (await entry.getFile()).size : 0;
        entries.push({ name, size, kind: entry.kind === 'file' ? 'file' : 'folder' });
      }
      return entries;
    },
    async read(path) {
      const [directory, name] = await locate(path);
      return new Uint8Array(await (await (await directory.getFileHandle(name)).getFile()).arrayBuffer());
    },
    async write(path, content) {
      const [directory, name] = await locate(path, true);
      const stream = await (await directory.getFileHandle(name, { create: true })).createWritable();
      await stream.write(content.slice());
      await stream.close();
    },
    async remove(path) {
      const [directory, name] = await locate(path);
      await directory.removeEntry(name);
    },
  };
}

export async function pickBrowserFolder(mode: 'read' | 'readwrite'): Promise<ToolFolder | null> {
  const root = await pickDirectory({ mode, id: 'tools' });
  if (!root) return null;
  return {
    name: root.name,
    read: async () => ({ files: await readToolFolder(accessTo(root)) }),
    export: async (units) => writeToolFolder(accessTo(root), await call('archive.exportFolder', { units })),
  };
}

export function folderAt(folder: string): ToolFolder {
  return {
    name: folder.split(/[\\/]/).findLast(Boolean) ?? folder,
    read: () => host('toolFolder.read', { folder }),
    export: (units) => host('toolFolder.export', { folder, units }),
  };
}
