import { mkdir, readdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { type CallFolder, isPassedOver } from '../../../shared/savedCalls/folder.ts';
import { CALL_SUFFIX } from '../../../shared/savedCalls/format.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { liesIn } from '../../base/liesIn.ts';
import { writeWhole } from '../../base/writeWhole.ts';
import { say } from './wordings.ts';

async function findCalls(folder: string, prefix: string): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(join(folder, prefix), { withFileTypes: true })) {
    if (isPassedOver(entry.name)) continue;
    if (entry.isDirectory()) paths.push(...(await findCalls(folder, `${prefix}${entry.name}/`)));
    else if (entry.name.toLowerCase().endsWith(CALL_SUFFIX)) paths.push(prefix + entry.name);
  }
  return paths;
}

export function diskFolder(folder: string): CallFolder {
  // Saved calls come from other people's repositories, and one must not send this computer's files to a store.
  const pathInside = async (path: string): Promise<string> => {
    const place = resolve(folder, path);
    if (await liesIn(folder, place)) return place;
    throw new Refusal('invalid', say.outsideFolder(path));
  };
  return {
    async list() {
      if ((await stat(folder).catch(() => undefined))?.isDirectory()) return findCalls(folder, '');
      throw new Refusal('not_found', say.noFolder(folder));
    },
    async read(path) {
      const place = await pathInside(path);
      const found = await stat(place).catch(() => undefined);
      if (!found?.isFile()) throw new Refusal('not_found', say.noFile(place));
      if (found.size <= limits.attachmentBytes) return readFile(place);
      throw new Refusal('too_large', say.fileTooLarge(path, inMegabytes(limits.attachmentBytes)));
    },
    async write(path, content) {
      const place = await pathInside(path);
      await mkdir(dirname(place), { recursive: true });
      await writeWhole(place, content);
    },
    async remove(path) {
      const place = await pathInside(path);
      await rm(place, { force: true });
      // Refused while it holds other files.
      if (dirname(path).endsWith('.files')) await rmdir(dirname(place)).catch(() => {});
    },
  };
}
