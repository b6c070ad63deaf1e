import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { archiveLimits, requireArchiveSize } from '../../../shared/archive/archive.ts';
import { inMegabytes } from '../../../shared/util/limits.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';

/** A zip's files by path, each unpacked only when asked for. */
export type ZipEntries = Map<string, () => Promise<Uint8Array>>;

export function damaged(cause: string): Refusal {
  return new Refusal('invalid', `The archive is damaged: ${cause}. Export it again, or take another copy.`);
}

/** A path as a plain relative one. Some zip programs write `\` or `./`. */
export function safePath(path: string): string {
  const parts = path.split(/[\\/]/);
  if (parts.includes('..') || /^([\\/]|[a-z]:)/i.test(path))
    throw new Refusal(
      'invalid',
      `The archive is refused: the path [${path}] climbs out of it. Do not use this archive.`,
    );
  return parts.filter((part) => part !== '.' && part !== '').join('/');
}

export function tooLarge(cause: string): Refusal {
  return new Refusal('too_large', `The archive is refused: it ${cause}. Check that it is an export of AI tools.`);
}

async function unpack(zip: ZipFile, entry: Entry, path: string): Promise<Uint8Array> {
  if (entry.uncompressedSize > archiveLimits.fileBytes)
    throw tooLarge(`holds ${path}, which is over ${inMegabytes(archiveLimits.fileBytes)}`);
  if (entry.isEncrypted())
    throw new Refusal('invalid', 'The archive has a password. Unpack it and zip it again without one.');
  try {
    // The library stops as soon as an entry yields more than it declared.
    return await buffer(await promisify<Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip))(entry));
  } catch (error) {
    throw damaged(`${path} cannot be unpacked (${messageOf(error)})`);
  }
}

async function listEntries(bytes: Uint8Array): Promise<ZipEntries> {
  const open = promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer);
  const zip = await open(Buffer.from(bytes), { lazyEntries: true, decodeStrings: false });
  if (zip.entryCount > archiveLimits.entries) throw tooLarge(`holds more than ${archiveLimits.entries} files`);
  const entries: ZipEntries = new Map();
  let [packed, unpacked] = [0, 0];
  for await (const entry of zip.eachEntry()) {
    const name = String(entry.fileName);
    const path = safePath(name);
    packed += entry.compressedSize;
    unpacked += entry.uncompressedSize;
    if (unpacked > archiveLimits.unpackedBytes)
      throw tooLarge(`unpacks to more than ${inMegabytes(archiveLimits.unpackedBytes)}`);
    if (packed > bytes.length) throw damaged('its files overlap');
    if (/[\\/]$/.test(name)) continue;
    if (entries.has(path)) throw damaged(`it holds ${path} twice`);
    entries.set(path, () => unpack(zip, entry, path));
  }
  return entries;
}

export async function unzip(bytes: Uint8Array): Promise<ZipEntries> {
  requireArchiveSize(bytes.length);
  return listEntries(bytes).catch((error: unknown) => {
    throw error instanceof Refusal ? error : damaged('it is not a zip file, or only a part of one');
  });
}
