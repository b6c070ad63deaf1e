import { realpath } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Where a path leads once links are followed, although its last parts may not exist yet. */
function realPathOf(path: string): Promise<string> {
  const parent = dirname(path);
  return realpath(path).catch(async () =>
    parent === path ? path : join(await realPathOf(parent), relative(parent, path)),
  );
}

export async function liesIn(folder: string, path: string): Promise<boolean> {
  const way = relative(await realPathOf(resolve(folder)), await realPathOf(resolve(path)));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
