import { existsSync } from 'node:fs';
import { mkdir, readFile, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { overriddenDatabase, preferences, type Target, target } from '../../shared/api/host.ts';
import { decodeText } from '../../shared/util/decodeText.ts';
import { logError } from '../base/log.ts';
import { writeWhole } from '../base/writeWhole.ts';

/** One folder is another store on each database that it is opened on. */
export function placeOf(place: string, opened: Target): string {
  const database = overriddenDatabase(opened);
  return opened.kind === 'folder' && database ? `${opened.folder} (${database})` : place;
}

const recent = z.object({
  place: z.string(),
  name: z.string(),
  target,
  takesSecret: z.boolean(),
  /** The password or key, encrypted by the system's keyring. */
  sealedSecret: z.string().optional(),
});

const profile = z.object({
  preferences: preferences.default({ language: 'system', theme: 'system' }),
  recents: z.array(recent).default([]),
  /** The place that was open when Toolroom last quit. */
  lastOpen: z.string().nullable().default(null),
});

export type Recent = z.infer<typeof recent>;
export type Profile = z.infer<typeof profile>;

async function readStored(file: string): Promise<Profile> {
  const stored = profile.parse(existsSync(file) ? JSON.parse(decodeText(await readFile(file), file)) : {});
  // Earlier versions stored the bare folder.
  const recents = stored.recents.map((each) => ({ ...each, place: placeOf(each.place, each.target) }));
  const lastOpen = recents[stored.recents.findIndex(({ place }) => place === stored.lastOpen)]?.place ?? null;
  return { ...stored, recents, lastOpen };
}

/** A damaged file must not keep the app from starting. */
export function readProfile(file: string): Promise<Profile> {
  return readStored(file).catch((error: unknown) => {
    logError(error);
    return profile.parse({});
  });
}

/** A file that cannot be read is kept beside the new one, since it may hold the only copy of an address or a secret. */
export async function changeProfile(file: string, change: (current: Profile) => Partial<Profile>): Promise<void> {
  const current = await readStored(file).catch(async () => {
    await rename(file, `${file}.damaged`);
    return profile.parse({});
  });
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeWhole(file, `${JSON.stringify({ ...current, ...change(current) }, null, 2)}\n`, { mode: 0o600 });
}
