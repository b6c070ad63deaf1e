import yauzl, { type Entry } from 'yauzl';
import { say } from '../../../../shared/sheets/wordings.ts';
import { limits } from '../../../../shared/util/limits.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';

/** Paths are compared without letter case, as spreadsheets do. */
export type Zip = { has(path: string): boolean; text(path: string): AsyncIterable<string> };

const MOST_ENTRIES = 60_000;

/** The sizes are checked as declared, and an entry that outgrows its own fails while it is read. */
export async function openZip(bytes: Buffer): Promise<Zip> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const entries = new Map<string, Entry>();
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    entries.set(entry.fileName.toLowerCase(), entry);
    size += entry.uncompressedSize;
    if (size > limits.sheetUnpackedBytes || entries.size > MOST_ENTRIES)
      throw new Refusal('too_large', say.unpacksTooLarge);
  }
  return {
    has: (path) => entries.has(path.toLowerCase()),
    async *text(path) {
      const entry = entries.get(path.toLowerCase());
      if (!entry) throw new Error(`${path} is missing`);
      yield* (await zip.openReadStreamPromise(entry)).setEncoding('utf8');
    },
  };
}
