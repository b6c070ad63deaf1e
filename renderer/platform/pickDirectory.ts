import { Refusal } from '../../shared/util/refusal.ts';
import { common } from './common.ts';

type Options = { mode: 'read' | 'readwrite'; id?: string; startIn?: FileSystemDirectoryHandle };

/** Only Chromium has it. */
declare const showDirectoryPicker: ((options: Options) => Promise<FileSystemDirectoryHandle>) | undefined;

/** A folder of the browser's computer, or null if the person cancels. */
export async function pickDirectory(options: Options): Promise<FileSystemDirectoryHandle | null> {
  if (typeof showDirectoryPicker === 'undefined') throw new Refusal('failed', common('noFolderAccess'));
  try {
    return await showDirectoryPicker(options);
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return null;
    throw error;
  }
}
