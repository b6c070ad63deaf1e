import { writeFile } from 'node:fs/promises';
import { retry } from 'es-toolkit';
import writeFileAtomic from 'write-file-atomic';

const HELD_CODES = ['EPERM', 'EBUSY', 'EACCES'];

/** Windows refuses to replace or remove a file while a virus scanner or an indexer has it open, so that is waited out. */
export function whenFileIsFree<T>(work: () => Promise<T>): Promise<T> {
  return retry(work, {
    retries: 20,
    delay: (attempt) => 25 * (attempt + 1),
    shouldRetry: (error) =>
      process.platform === 'win32' && HELD_CODES.includes((error as NodeJS.ErrnoException).code ?? ''),
  });
}

/** Replaces a file with all of `content`, or fails and leaves it as it was. */
export function writeWhole(path: string, content: string | Uint8Array, options: { mode?: number } = {}): Promise<void> {
  // The library writes once and ignores a short count, which on a nearly full disk would leave half a file.
  const tmpfileCreated = (temporary: string): Promise<void> => writeFile(temporary, content);
  return whenFileIsFree(() => writeFileAtomic(path, '', { ...options, tmpfileCreated }));
}
