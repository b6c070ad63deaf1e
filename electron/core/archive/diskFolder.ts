import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { FolderAccess, FolderEntry } from '../../../shared/archive/toolFolder.ts';
import { whenFileIsFree, writeWhole } from '../../base/writeWhole.ts';

async function entryOf(folder: string, name: string): Promise<FolderEntry> {
  const found = await lstat(join(folder, name));
  return { name, size: found.size, kind: found.isFile() ? 'file' : found.isDirectory() ? 'folder' : 'other' };
}

/** It is made when the first file is written. */
export function diskFolder(place: string): FolderAccess {
  return {
    place,
    async list(path) {
      const folder = join(place, path);
      return existsSync(folder) ? Promise.all((await readdir(folder)).map((name) => entryOf(folder, name))) : [];
    },
    read: (path) => readFile(join(place, path)),
    async write(path, content) {
      await mkdir(dirname(join(place, path)), { recursive: true });
      await writeWhole(join(place, path), content);
    },
    remove: (path) => whenFileIsFree(() => rm(join(place, path))),
  };
}
