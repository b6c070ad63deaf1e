import type { Attachment } from '../api/tools.ts';
import type { RowsSource } from '../sheets/mapping.ts';
import { decodeText } from '../util/decodeText.ts';
import { parsePlain, writeExact } from '../util/exactJson.ts';
import { messageOf } from '../util/refusal.ts';
import { CALL_SUFFIX, parseSavedCall, type SavedCall } from './format.ts';

/** A folder of saved calls on the caller's computer. Paths run from the folder, with `/`, and never leave it. */
export type CallFolder = {
  /** The paths of the saved calls, in any order. */
  list(): Promise<string[]>;
  read(path: string): Promise<Uint8Array<ArrayBuffer>>;
  write(path: string, content: Uint8Array<ArrayBuffer>): Promise<void>;
  /** A folder of attachments goes with its last file. */
  remove(path: string): Promise<void>;
};

export type CallFile = { path: string } & ({ call: SavedCall } | { problem: string });

/** Other programs' folders, which hold no saved calls and may be huge. */
export function isPassedOver(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

/** In the order in which they run. A file that cannot be read is listed with the reason. */
export async function readCallFiles(folder: CallFolder): Promise<CallFile[]> {
  const paths = (await folder.list()).toSorted(new Intl.Collator('en', { numeric: true }).compare);
  const files: CallFile[] = [];
  for (const path of paths) {
    try {
      files.push({ path, call: parseSavedCall(decodeText(await folder.read(path), path)) });
    } catch (error) {
      files.push({ path, problem: messageOf(error) });
    }
  }
  return files;
}

function attachmentPath(callPath: string, file: string): string {
  return callPath.slice(0, callPath.lastIndexOf('/') + 1) + file.replaceAll('\\', '/');
}

export function readAttachments(folder: CallFolder, path: string, call: SavedCall): Promise<Attachment[]> {
  return Promise.all(
    (call.files ?? []).map(async ({ file, ...entry }) => ({
      content: await folder.read(attachmentPath(path, file)),
      entry: { real_name: file.split(/[\\/]/).at(-1), ...(parsePlain(writeExact(entry)) as object) },
    })),
  );
}

export async function readRowsSource(
  folder: CallFolder,
  path: string,
  call: SavedCall,
): Promise<RowsSource | undefined> {
  if (!call.rows_source) return undefined;
  const { file, ...mapping } = call.rows_source;
  return { ...mapping, name: file.replace(/^.*[\\/]/, ''), content: await folder.read(attachmentPath(path, file)) };
}

/** Removes a saved call with the attachments that were saved for it. A file that another call names stays. */
export async function removeCall(folder: CallFolder, removed: CallFile): Promise<void> {
  const attachmentsOf = (one: CallFile): string[] =>
    ('call' in one ? [...(one.call.files ?? []), one.call.rows_source] : []).flatMap((entry) =>
      entry ? attachmentPath(one.path, entry.file) : [],
    );
  const ownFolder = `${removed.path.slice(0, -CALL_SUFFIX.length)}.files/`;
  await folder.remove(removed.path);
  const inUse = new Set((await readCallFiles(folder)).flatMap(attachmentsOf));
  for (const path of attachmentsOf(removed))
    if (path.startsWith(ownFolder) && !path.includes('/../') && !inUse.has(path)) await folder.remove(path);
}
