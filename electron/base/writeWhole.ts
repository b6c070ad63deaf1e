import { writeFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';

/** Replaces a file with all of `content`, or fails and leaves it as it was. */
export function writeWhole(path: string, content: string | Uint8Array, options: { mode?: number } = {}): Promise<void> {
  // The library writes once and ignores a short count, which on a nearly full disk would leave half a file.
  return writeFileAtomic(path, '', { ...options, tmpfileCreated: (temporary) => writeFile(temporary, content) });
}
