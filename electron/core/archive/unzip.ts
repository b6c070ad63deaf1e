import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { archiveLimits, requireArchiveSize } from '../../../shared/archive/archive.ts';
import { inMegabytes } from '../../../shared/util/limits.ts';
import { messageOf, Refusal, type Wording } from '../../../shared/util/refusal.ts';
import { say } from './wordings.ts';

/** A zip's files by path, each unpacked only when asked for. */
export type ZipEntries = Map<string, () => Promise<Uint8Array>>;

/** It keeps its cause, which is worded otherwise for a folder. */
export class Damaged extends Refusal {
  readonly fault: Wording;

  constructor(fault: Wording) {
    super('invalid', say.damaged(fault));
    this.fault = fault;
  }
}

export function damaged(cause: Wording): Refusal {
  return new Damaged(cause);
}

/** A path as a plain relative one. Some zip programs write `\` or `./`. */
export function safePath(path: string): string {
  const parts = path.split(/[\\/]/);
  if (parts.includes('..') || /^([\\/]|[a-z]:)/i.test(path)) throw new Refusal('invalid', say.pathEscapes(path));
  return parts.filter((part) => part !== '.' && part !== '').join('/');
}

export function tooLarge(cause: Wording): Refusal {
  return new Refusal('too_large', say.tooLarge(cause));
}

const STORED = 0;
const LOCAL_HEADER_BYTES = 30;

/** Not through the library's streams, which cost ten times as much for thousands of small files. */
function contentOf(zip: Buffer, entry: Entry, path: string): Uint8Array {
  try {
    const header = entry.relativeOffsetOfLocalHeader;
    const start = header + LOCAL_HEADER_BYTES + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const packed = zip.subarray(start, start + entry.compressedSize);
    // It stops as soon as an entry yields more than it declared.
    return entry.compressionMethod === STORED
      ? packed
      : inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize || 1 });
  } catch (error) {
    throw damaged(say.cannotUnpack(path, messageOf(error)));
  }
}

async function unpack(zip: Buffer, entry: Entry, path: string): Promise<Uint8Array> {
  if (entry.uncompressedSize > archiveLimits.fileBytes)
    throw tooLarge(say.fileTooLarge(path, inMegabytes(archiveLimits.fileBytes)));
  if (entry.isEncrypted()) throw new Refusal('invalid', say.hasPassword);
  await setImmediate();
  const content = contentOf(zip, entry, path);
  if (crc32(content) !== entry.crc32) throw damaged(say.wrongChecksum(path));
  return content;
}

async function listEntries(bytes: Uint8Array): Promise<ZipEntries> {
  const open = promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const zip = await open(buffer, { lazyEntries: true, decodeStrings: false });
  if (zip.entryCount > archiveLimits.entries) throw tooLarge(say.tooManyFiles(archiveLimits.entries));
  const entries: ZipEntries = new Map();
  let [packed, unpacked] = [0, 0];
  for await (const entry of zip.eachEntry()) {
    const name = String(entry.fileName);
    const path = safePath(name);
    packed += entry.compressedSize;
    unpacked += entry.uncompressedSize;
    if (unpacked > archiveLimits.unpackedBytes)
      throw tooLarge(say.unpacksTooLarge(inMegabytes(archiveLimits.unpackedBytes)));
    if (packed > bytes.length) throw damaged(say.filesOverlap);
    if (/[\\/]$/.test(name)) continue;
    if (entries.has(path)) throw damaged(say.heldTwice(path));
    entries.set(path, () => unpack(buffer, entry, path));
  }
  return entries;
}

export async function unzip(bytes: Uint8Array): Promise<ZipEntries> {
  requireArchiveSize(bytes.length);
  return listEntries(bytes).catch((error: unknown) => {
    throw error instanceof Refusal ? error : damaged(say.notZip);
  });
}
