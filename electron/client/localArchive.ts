import { existsSync } from 'node:fs';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { ArchiveSource } from '../../shared/api/archive.ts';
import { type ArchiveIndex, describeWarning, requireArchiveSize } from '../../shared/archive/archive.ts';
import { readToolFolder, type WrittenFolder, writeToolFolder } from '../../shared/archive/toolFolder.ts';
import { say } from '../../shared/archive/wordings.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { liesIn } from '../base/liesIn.ts';
import { writeWhole } from '../base/writeWhole.ts';
import { diskFolder } from '../core/archive/diskFolder.ts';
import type { CallOptions } from '../core/store/context.ts';
import type { Client } from './client.ts';

export type WrittenExport = { file: string; bytes: number; index: ArchiveIndex; warnings?: string[] };

export async function readLocalFolder(path: string): Promise<ArchiveSource> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) throw new Refusal('not_found', say.noFolder(path));
  return { files: await readToolFolder(diskFolder(path)) };
}

/** Reads an archive or a folder of tools on the caller's computer. */
export async function readLocalArchive(path: string): Promise<ArchiveSource> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new Refusal('not_found', `No such file: ${path}. Check the path.`);
  if (found.isDirectory()) return readLocalFolder(path);
  if (!found.isFile()) throw new Refusal('invalid', `${path} is not a file. Name a zip archive or a folder.`);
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
  { output, folder, units }: { output?: string; folder?: string; units?: string[] },
  options?: CallOptions,
): Promise<WrittenExport> {
  const { name, content, index, warnings: found } = await client.call('archive.export', { units }, options);
  const warnings = found.map(describeWarning);
  const fallback =
    folder === undefined || (await liesIn(client.place, folder)) ? join(client.workFolder, 'exports') : folder;
  const file = output === undefined ? freePath(fallback, name) : resolve(output);
  await mkdir(dirname(file), { recursive: true });
  await writeWhole(file, content);
  if (await liesIn(client.place, dirname(file))) warnings.push(describeWarning({ code: 'webRoot', subject: file }));
  return { file, bytes: content.length, index, ...(warnings.length > 0 && { warnings }) };
}

/** Exports into a folder on the caller's computer, which may hold an earlier export. */
export async function exportToFolder(
  client: Client,
  { folder, units }: { folder: string; units?: string[] },
  options?: CallOptions,
): Promise<WrittenFolder> {
  const place = resolve(folder);
  // A later export would delete the store's modules as its own leftovers.
  if (await liesIn(join(client.place, 'units'), join(place, 'units'))) throw new Refusal('invalid', say.storeItself);
  const written = await writeToolFolder(
    diskFolder(place),
    await client.call('archive.exportFolder', { units }, options),
  );
  if (await liesIn(client.place, place)) written.warnings.push({ code: 'webRoot', subject: place });
  return written;
}
