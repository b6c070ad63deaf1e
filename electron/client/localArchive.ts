import { existsSync } from 'node:fs';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { type ArchiveIndex, describeWarning, requireArchiveSize } from '../../shared/archive/archive.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { liesIn } from '../base/liesIn.ts';
import { writeWhole } from '../base/writeWhole.ts';
import type { CallOptions } from '../core/store/context.ts';
import type { Client } from './client.ts';

export type WrittenExport = { file: string; bytes: number; index: ArchiveIndex; warnings?: string[] };

/** Reads an archive on the caller's computer. */
export async function readLocalArchive(path: string): Promise<Uint8Array> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new Refusal('not_found', `No such file: ${path}. Check the path.`);
  if (!found.isFile()) throw new Refusal('invalid', `${path} is not a file. Name a zip archive; zip a folder first.`);
  requireArchiveSize(found.size);
  return readFile(path);
}

/** A second export of one day must not replace the first, which may be the good one. */
function freePath(folder: string, name: string): string {
  let path = join(folder, name);
  for (let copy = 2; existsSync(path); copy++) path = join(folder, name.replace(/\.zip$/, `-${copy}.zip`));
  return path;
}

/**
 * Exports into a file on the caller's computer, whole or not at all. Without `output` it goes into `folder`, unless
 * that lies in the store's own, which may be a web root.
 */
export async function exportToFile(
  client: Client,
  { output, folder }: { output?: string; folder?: string },
  options?: CallOptions,
): Promise<WrittenExport> {
  const { name, content, index, warnings: found } = await client.call('archive.export', {}, options);
  const warnings = found.map(describeWarning);
  const fallback =
    folder === undefined || (await liesIn(client.place, folder)) ? join(client.workFolder, 'exports') : folder;
  const file = output === undefined ? freePath(fallback, name) : resolve(output);
  await mkdir(dirname(file), { recursive: true });
  await writeWhole(file, content);
  if (await liesIn(client.place, dirname(file)))
    warnings.push("The archive lies in the store's folder, where a web server may hand it to anyone. Move it out.");
  return { file, bytes: content.length, index, ...(warnings.length > 0 && { warnings }) };
}
