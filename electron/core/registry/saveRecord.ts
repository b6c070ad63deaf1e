import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { HistoryDetail } from '../../../shared/api/registry.ts';
import type { FileChange } from '../../../shared/registry/changeSet.ts';
import { inMegabytes } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { SavePlan } from './planSave.ts';
import { say } from './wordings.ts';

/** All that a save is about to do, written down first: recovery undoes it from here, and the history reads it. */
export type SaveRecord = SavePlan & { files: FileChange[]; owners: HistoryDetail['owners'] };

// One value in one packet, of which MariaDB takes 16 MB by default.
const MAX_RECORD_BYTES = 15 * 1024 * 1024;

export async function packRecord(record: SaveRecord): Promise<Buffer> {
  const bytes = await promisify(gzip)(JSON.stringify(record));
  if (bytes.length <= MAX_RECORD_BYTES) return bytes;
  throw new Refusal('too_large', say.recordTooLarge(inMegabytes(MAX_RECORD_BYTES)));
}

export async function unpackRecord(bytes: Buffer): Promise<SaveRecord> {
  return JSON.parse((await promisify(gunzip)(bytes)).toString());
}
