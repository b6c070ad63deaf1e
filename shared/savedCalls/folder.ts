import type { Attachment } from '../api/tools.ts';
import { decodeText } from '../util/decodeText.ts';
import { parsePlain, writeExact } from '../util/exactJson.ts';
import { messageOf } from '../util/refusal.ts';
import { parseSavedCall, type SavedCall } from './format.ts';

/** A folder of saved calls on the caller's computer. Paths run from the folder, with `/`, and never leave it. */
export type CallFolder = {
  /** The paths of the saved calls, in any order. */
  list(): Promise<string[]>;
  read(path: string): Promise<Uint8Array<ArrayBuffer>>;
  write(path: string, content: Uint8Array<ArrayBuffer>): Promise<void>;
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

export function readAttachments(folder: CallFolder, path: string, call: SavedCall): Promise<Attachment[]> {
  const beside = path.slice(0, path.lastIndexOf('/') + 1);
  return Promise.all(
    (call.files ?? []).map(async ({ file, ...entry }) => ({
      content: await folder.read(beside + file.replaceAll('\\', '/')),
      entry: { real_name: file.split(/[\\/]/).at(-1), ...(parsePlain(writeExact(entry)) as object) },
    })),
  );
}
