import { existsSync } from 'node:fs';
import { lstat, readdir, readFile } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { readLayerEvents, stampOf } from '../php/worker/folders.ts';
import { Halt } from '../sql/session.ts';
import type { Store } from '../store/store.ts';
import { type FileWrite, FOLDER, stateOf } from './files.ts';

/** What a web server would run, or read as its settings. Apache minds every extension, and Windows drops a last dot. */
const RUN_BY_SERVER =
  /\.(ph(p\d*|ps|t|tml?|ar)|cgi|pl|py|sh|aspx?|jspx?|shtml)($|[. :])|(^|\/)(\.ht\w+|\.user\.ini|php\.ini|web\.config)[. ]*(:|$)/i;

function withParents(path: string): string[] {
  return path === '.' ? [] : [path, ...withParents(posix.dirname(path))];
}

/** What a call has done to `files/` in its layer, as writes to the real folder. */
export async function layerWrites({ filesFolder }: Store, layer: string): Promise<FileWrite[]> {
  if (!existsSync(layer)) return [];
  const events = readLayerEvents(layer);
  const stamps = new Map(events.toReversed().map(({ path, stamp }) => [path, stamp]));
  const paths = new Set(stamps.keys());
  for (const name of await readdir(layer, { recursive: true }))
    if ((await lstat(join(layer, name))).isFile()) paths.add(name.replaceAll(sep, '/'));
  const removed = new Set(events.flatMap(({ path, removes }) => (removes ? path : [])));
  const writes = new Map<string, FileWrite>();
  const add = async (path: string): Promise<FileWrite | undefined> => {
    const after = await stateOf(join(layer, path));
    if (writes.has(path) || (after === null && !removed.has(path))) return undefined;
    const write = {
      path,
      before: await stateOf(join(filesFolder, path)),
      after,
      content: () => readFile(join(layer, path)),
    };
    return write.before === after ? undefined : writes.set(path, write).get(path);
  };
  for (const path of paths) {
    const write = await add(path);
    if (!write) continue;
    if (stampOf(join(filesFolder, path)) !== (stamps.get(path) ?? ''))
      throw new Halt('crashed', `files/${path} was changed by someone else meanwhile. Call again`);
    if (write.after === null) continue;
    if (write.after !== FOLDER && RUN_BY_SERVER.test(path))
      throw new Halt(
        'crashed',
        `it wrote files/${path}, which a web server could run or obey. Give the file another name`,
      );
    for (const parent of withParents(path)) await add(parent);
  }
  return [...writes.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
