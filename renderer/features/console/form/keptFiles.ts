import { createStore, del, get, set } from 'idb-keyval';
import type { CallFolder } from '../../../../shared/savedCalls/folder.ts';
import { Refusal } from '../../../../shared/util/refusal.ts';
import { hostStateQuery } from '../../../model/hostState.ts';
import { hostKind } from '../../../platform/api.ts';
import { hostFolder } from '../../../platform/hostFolder.ts';
import { queryClient } from '../../../platform/queryClient.ts';
import type { KeptFile } from './form.ts';
import { t } from './messages.ts';

type FileStorage = Omit<CallFolder, 'list'>;

const database = createStore('toolroom-console', 'files');

const inMemory = new Map<string, Uint8Array<ArrayBuffer>>();

const inBrowser: FileStorage = {
  read: async (id) => (await get(id, database)) ?? Promise.reject(new Refusal('not_found', id)),
  write: (id, content) => set(id, content, database),
  remove: (id) => del(id, database),
};

/** The browser's storage is lost when the window's port changes, so it is used only where there is no host. */
async function fileStorage(): Promise<FileStorage> {
  if (hostKind === 'server') return inBrowser;
  const { opened } = await queryClient.ensureQueryData(hostStateQuery);
  return opened ? hostFolder(`${opened.workFolder}/console`) : inBrowser;
}

/** Keeps a copy, so that the form is whole after a restart wherever the file has gone. A secret is not written down. */
export async function keepFile(name: string, content: Uint8Array<ArrayBuffer>, isSecret = false): Promise<KeptFile> {
  const id = crypto.randomUUID();
  if (isSecret) inMemory.set(id, content);
  else await (await fileStorage()).write(id, content);
  return { id, name, bytes: content.length };
}

export async function readKeptFile({ id, name }: KeptFile): Promise<Uint8Array<ArrayBuffer>> {
  return (
    inMemory.get(id) ??
    (await fileStorage()).read(id).catch((error: unknown) => {
      const isGone = error instanceof Refusal && error.code === 'not_found';
      throw isGone ? new Refusal('not_found', t('fileGone', { name })) : error;
    })
  );
}

export async function dropKeptFile(id: string): Promise<void> {
  if (!inMemory.delete(id)) await (await fileStorage()).remove(id);
}
