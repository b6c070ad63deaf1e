import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { z } from 'zod';
import type { callFolderApi } from '../../../shared/api/callFolder.ts';
import type { ResultOf } from '../../../shared/api/index.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { liesIn } from '../../base/liesIn.ts';
import { shippedPath } from '../../base/paths.ts';
import type { Client } from '../../client/client.ts';
import { diskFolder } from './diskFolder.ts';
import { say } from './wordings.ts';

type Api = typeof callFolderApi;
type CallFolderHandlers = {
  [M in keyof Api]: (
    input: z.output<Api[M]['input']>,
    context: { opened(): { client: Client } },
  ) => Promise<ResultOf<Api[M]>>;
};

/** A demo that an earlier release made has Orders and Products under their earlier names. */
async function copyDemoCalls(demoFolder: string, folder: string): Promise<void> {
  const isEarlier = existsSync(join(demoFolder, 'units', 'melbis_agent_product.php'));
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(shippedPath('demo', 'calls'))) {
    const text = await readFile(shippedPath('demo', 'calls', name), 'utf8');
    await writeFile(join(folder, name), isEarlier ? text.replace('"TOOLROOM_AGENT_', '"MELBIS_AGENT_') : text);
  }
}

/** Null is the store's own folder of calls, which is made on first use. The demo's starts with the demo's calls. */
async function folderPath(client: Client, chosen: string | null): Promise<string> {
  const folder = resolve(chosen ?? join(client.workFolder, 'calls'));
  if (chosen !== null || existsSync(folder)) return folder;
  const { store } = await client.call('session.get', {});
  if (store.isDemo) await copyDemoCalls(client.place, folder);
  else await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** The same, provided that `path` in it lies outside the store's folder. */
async function outsideStore(client: Client, chosen: string | null, path = ''): Promise<string> {
  const folder = await folderPath(client, chosen);
  if (await liesIn(client.place, resolve(folder, path))) throw new Refusal('invalid', say.insideStore);
  return folder;
}

export const callFolderHandlers: CallFolderHandlers = {
  async 'callFolder.list'(input, { opened }) {
    const folder = await outsideStore(opened().client, input.folder);
    return { folder, paths: await diskFolder(folder).list() };
  },
  async 'callFolder.read'({ folder, path }, { opened }) {
    return diskFolder(await folderPath(opened().client, folder)).read(path);
  },
  async 'callFolder.write'({ folder, path, content }, { opened }) {
    await diskFolder(await outsideStore(opened().client, folder, path)).write(path, content);
    return null;
  },
  async 'callFolder.remove'({ folder, path }, { opened }) {
    await diskFolder(await outsideStore(opened().client, folder, path)).remove(path);
    return null;
  },
};
