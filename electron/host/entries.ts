import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { difference, pickBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { sha256 } from '../base/sha256.ts';
import { writeWhole } from '../base/writeWhole.ts';
import type { Opened } from './openTarget.ts';

type Entries = Record<string, string>;

/** Writes land in the order they came, and a read sees all that came before it. */
const inTurn = pLimit(1);

/** Each entry as this process last read or wrote it. */
const known = new WeakMap<Opened, Entries>();

/** The demo's own server changes its address, and a Toolroom server does not tell its database's. */
function databaseOf({ store, session }: Opened): string {
  if (!store || store.config.TOOLROOM_DEMO) return session.store.database;
  const { socket, host, port = 3306, database } = store.address;
  return `${socket ?? `${host}:${port}`}/${database}/${store.db.nick}`;
}

/** Drafts are files rather than browser storage, which belongs to an origin and so would be lost with the port. */
export function entriesFolder(opened: Opened): string {
  const database = sha256(databaseOf(opened)).slice(0, 8);
  return join(opened.client.workFolder, 'window', `db-${database}`, String(opened.session.actor.id));
}

async function folderOf(opened: Opened): Promise<string> {
  const folder = entriesFolder(opened);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Moves the entries that earlier versions kept for each person, whatever the database, under this one. */
export function adoptOldEntries(opened: Opened): Promise<void> {
  return inTurn(async () => {
    const folder = dirname(entriesFolder(opened));
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const people = (await readdir(dirname(folder))).filter((name) => /^\d+$/.test(name));
    for (const id of difference(people, await readdir(folder)))
      await rename(join(dirname(folder), id), join(folder, id));
  });
}

async function readStored(opened: Opened): Promise<Entries> {
  const folder = await folderOf(opened);
  const files = (await readdir(folder)).filter((file) => file.endsWith('.json'));
  return Object.fromEntries(
    await Promise.all(files.map(async (file) => [basename(file, '.json'), await readFile(join(folder, file), 'utf8')])),
  );
}

export function readEntries(opened: Opened): Promise<Entries> {
  return inTurn(async () => {
    const entries = await readStored(opened);
    // Only the first time: a new tab must not hide another process's work from the tabs that are open.
    if (!known.has(opened)) known.set(opened, entries);
    return entries;
  });
}

/** Those that another process has written since this one last looked. */
export function readForeignEntries(opened: Opened): Promise<Entries> {
  return inTurn(async () => {
    const [before, entries] = [known.get(opened), await readStored(opened)];
    known.set(opened, entries);
    return pickBy(entries, (json, name) => json !== before?.[name]) as Entries;
  });
}

export function writeEntry(opened: Opened, name: string, json: string): Promise<void> {
  return inTurn(async () => {
    await writeWhole(join(await folderOf(opened), `${name}.json`), json, { mode: 0o600 });
    known.set(opened, { ...known.get(opened), [name]: json });
  });
}
