import { lstat, mkdir, readFile, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sha256 } from '../../base/sha256.ts';
import { whenFileIsFree, writeWhole } from '../../base/writeWhole.ts';
import type { Store } from '../store/store.ts';
import type { CallRecord, FileChange } from './callRecord.ts';

export const FOLDER = 'folder';

/** What a path under `files/` is to become. `content` is asked for only for a file. */
export type FileWrite = FileChange & { content(): Promise<Uint8Array> };

export async function stateOf(file: string): Promise<FileChange['before']> {
  const stats = await lstat(file).catch(() => undefined);
  if (!stats) return null;
  return stats.isFile() ? sha256(await readFile(file)) : FOLDER;
}

/** Each path's first state and its last, where they differ. */
export function netFiles(changes: readonly FileChange[]): FileChange[] {
  const net = new Map<string, FileChange>();
  for (const change of changes) {
    const earlier = net.get(change.path);
    net.set(change.path, earlier?.after === change.before ? { ...change, before: earlier.before } : change);
  }
  return [...net.values()].filter(({ before, after }) => before !== after);
}

/** Removes from the leaves up, and then writes from the root down. A folder that holds another's file stays. */
export async function writeFiles({ filesFolder }: Store, writes: readonly FileWrite[]): Promise<void> {
  const ordered = writes.toSorted((a, b) => a.path.length - b.path.length);
  for (const { path, before, after } of ordered.toReversed()) {
    if (before === FOLDER) await rmdir(join(filesFolder, path)).catch(() => {});
    else if (after === null || after === FOLDER)
      await whenFileIsFree(() => rm(join(filesFolder, path), { force: true }));
  }
  for (const { path, after, content } of ordered.filter(({ after }) => after !== null)) {
    const file = join(filesFolder, path);
    await mkdir(after === FOLDER ? file : dirname(file), { recursive: true });
    if (after !== FOLDER) await writeWhole(file, await content());
  }
}

export type FileKeeper = { record: CallRecord; keepContent(sum: string, content: Uint8Array): Promise<void> };

/** Writes files after their record, which holds whatever they replace. */
export async function writeRecordedFiles(
  store: Store,
  keeper: FileKeeper,
  writes: readonly FileWrite[],
): Promise<void> {
  if (writes.length === 0) return;
  const { notes } = keeper.record;
  notes.files = notes.files.concat(writes.map(({ path, before, after }) => ({ path, before, after })));
  await keeper.record.flush();
  for (const { path, before } of writes)
    if (before !== null && before !== FOLDER)
      await keeper.keepContent(before, await readFile(join(store.filesFolder, path)));
  await writeFiles(store, writes);
}
