import { mkdir, readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import { writeWhole } from '../base/writeWhole.ts';
import type { Opened } from './openTarget.ts';

/** Writes land in the order they came, and a read sees all that came before it. */
const inTurn = pLimit(1);

// Drafts are files rather than browser storage, which belongs to an origin and so would be lost with the port.
async function folderOf({ client, session }: Opened): Promise<string> {
  const folder = join(client.workFolder, 'window', String(session.actor.id));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function readEntries(opened: Opened): Promise<Record<string, string>> {
  return inTurn(async () => {
    const folder = await folderOf(opened);
    const files = (await readdir(folder)).filter((file) => file.endsWith('.json'));
    return Object.fromEntries(
      await Promise.all(
        files.map(async (file) => [basename(file, '.json'), await readFile(join(folder, file), 'utf8')]),
      ),
    );
  });
}

export function writeEntry(opened: Opened, name: string, json: string): Promise<void> {
  return inTurn(async () => writeWhole(join(await folderOf(opened), `${name}.json`), json, { mode: 0o600 }));
}
