import { existsSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { z } from 'zod';
import type { callFolderApi } from '../../../shared/api/callFolder.ts';
import type { ResultOf } from '../../../shared/api/index.ts';
import type { CallFolder } from '../../../shared/savedCalls/folder.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { shippedPath } from '../../base/paths.ts';
import type { Client } from '../../client/client.ts';
import { diskFolder, liesIn } from './diskFolder.ts';
import { say } from './wordings.ts';

type Api = typeof callFolderApi;
type CallFolderHandlers = { [M in keyof Api]: (input: z.output<Api[M]['input']>) => Promise<ResultOf<Api[M]>> };

/** Made on first use. The demo's starts with the demo's saved calls. */
async function ownFolder(client: Client): Promise<string> {
  const folder = join(client.workFolder, 'calls');
  if (existsSync(folder)) return folder;
  const { store } = await client.call('session.get', {});
  if (store.isDemo) await cp(shippedPath('demo', 'calls'), folder, { recursive: true });
  else await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function callFolderHandlers(client: Client): CallFolderHandlers {
  const placeOf = async (folder: string | null): Promise<string> => resolve(folder ?? (await ownFolder(client)));
  const open = async (folder: string | null): Promise<CallFolder> => diskFolder(await placeOf(folder));
  const refuseStoreFolder = async (place: string): Promise<void> => {
    if (!(await liesIn(client.place, place))) return;
    throw new Refusal('invalid', say.insideStore);
  };
  const openToChange = async (folder: string | null, path: string): Promise<CallFolder> => {
    await refuseStoreFolder(resolve(await placeOf(folder), path));
    return open(folder);
  };
  return {
    async 'callFolder.list'({ folder }) {
      const place = await placeOf(folder);
      await refuseStoreFolder(place);
      return { folder: place, paths: await diskFolder(place).list() };
    },
    'callFolder.read': async ({ folder, path }) => (await open(folder)).read(path),
    async 'callFolder.write'({ folder, path, content }) {
      await (await openToChange(folder, path)).write(path, content);
      return null;
    },
    async 'callFolder.remove'({ folder, path }) {
      await (await openToChange(folder, path)).remove(path);
      return null;
    },
  };
}
