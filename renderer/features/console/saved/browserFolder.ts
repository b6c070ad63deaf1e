import { get, set } from 'idb-keyval';
import { type CallFolder, isPassedOver } from '../../../../shared/savedCalls/folder.ts';
import { CALL_SUFFIX } from '../../../../shared/savedCalls/format.ts';
import { currentSession } from '../../../model/session.ts';
import { pickDirectory } from '../../../platform/pickDirectory.ts';

type Mode = { mode: 'readwrite' };

/** With the parts of the File System Access API that only Chromium has. */
type Directory = FileSystemDirectoryHandle & Record<'queryPermission', (mode: Mode) => Promise<PermissionState>>;

const READ_WRITE: Mode = { mode: 'readwrite' };

function storageKey(): string {
  const { store, actor } = currentSession();
  return `toolroom.callFolder.${store.key}.${actor.id}`;
}

async function findCalls(directory: FileSystemDirectoryHandle, prefix: string): Promise<string[]> {
  const paths: string[] = [];
  for await (const [name, entry] of directory.entries()) {
    if (isPassedOver(name)) continue;
    if (entry.kind === 'directory') paths.push(...(await findCalls(entry, `${prefix}${name}/`)));
    else if (name.toLowerCase().endsWith(CALL_SUFFIX)) paths.push(prefix + name);
  }
  return paths;
}

function folderOf(root: Directory): CallFolder {
  const locate = async (path: string, create = false): Promise<[FileSystemDirectoryHandle, string]> => {
    const names: string[] = [];
    // A `..` that would leave the folder stays in the path, and the browser refuses it.
    for (const name of path.split('/').filter((part) => part !== '.')) {
      if (name === '..' && names.length > 0) names.pop();
      else names.push(name);
    }
    let directory: FileSystemDirectoryHandle = root;
    for (const name of names.slice(0, -1)) directory = await directory.getDirectoryHandle(name, { create });
    return [directory, names.at(-1) ?? ''];
  };
  return {
    list: () => findCalls(root, ''),
    async read(path) {
      const [directory, name] = await locate(path);
      return new Uint8Array(await (await (await directory.getFileHandle(name)).getFile()).arrayBuffer());
    },
    async write(path, content) {
      const [directory, name] = await locate(path, true);
      const stream = await (await directory.getFileHandle(name, { create: true })).createWritable();
      await stream.write(content);
      await stream.close();
    },
    async remove(path) {
      const [directory, name] = await locate(path);
      await directory.removeEntry(name);
      if (!directory.name.endsWith('.files') || !(await directory.keys().next()).done) return;
      const [parent] = await locate(path.slice(0, path.lastIndexOf('/')));
      await parent.removeEntry(directory.name);
    },
  };
}

/** The folder that this browser was given, while it may still use it. A server never holds saved calls. */
export async function browserFolder(): Promise<{ place: string; folder: CallFolder } | null> {
  const root = await get<Directory>(storageKey());
  if (!root || (await root.queryPermission(READ_WRITE)) !== 'granted') return null;
  return { place: root.name, folder: folderOf(root) };
}

export async function pickBrowserFolder(): Promise<void> {
  const root = await pickDirectory({ ...READ_WRITE, startIn: await get(storageKey()) });
  if (root) await set(storageKey(), root);
}
