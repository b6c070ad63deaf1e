import { chmod, chown, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { newManifest } from '../../../shared/units/editManifest.ts';
import { writeWhole } from '../../base/writeWhole.ts';
import { requireLiveFolder, type Store } from '../store/store.ts';
import { readUnitFile } from '../unitFiles/unitFiles.ts';

export const REFRESH_MODULE = 'toolroom_refresh';

/** Only the running module gives this: its source has no digit there. */
export const REFRESH_ANSWER = /Toolroom refreshed \d+ table/;

const CODE = `<?php
// Written by Toolroom, which restores it when it is changed or removed.
// It marks the tables that Toolroom has written, so that the storefront's cache forgets them. It takes no input.

namespace TOOLROOM_REFRESH;

function Main($mVars = [])
{
    $stale = MELBIS()->SqlSelect(__LINE__, 'SELECT table_name AS name, token FROM {DBNICK}_toolroom_stale');
    foreach ($stale as $row) {
        MELBIS()->SqlTableChange(__LINE__, '{DBNICK}_' . $row['name'], false);
        MELBIS()->SqlQuery(__LINE__, 'DELETE FROM {DBNICK}_toolroom_stale WHERE table_name = :NAME AND token = :TOKEN', $row);
    }

    return 'Toolroom refreshed ' . count($stale) . ' table(s)';
}
`;

const MANIFEST = { ...newManifest(), description: "Toolroom: refreshes the storefront's cache", entry_point: '1' };

async function put(store: Store, name: string, text: string): Promise<void> {
  requireLiveFolder(store);
  const path = join(store.unitsFolder, name);
  await writeWhole(path, text);
  // The web server reads both files, and rewrites the manifest.
  const { uid, gid, mode } = await stat(store.unitsFolder);
  await chmod(path, mode & 0o666);
  if (process.getuid?.() === 0) await chown(path, uid, gid);
}

/** Writes the entry module into `units/`, unless it is there as it should be. */
export async function installRefreshModule(store: Store): Promise<void> {
  const [code, manifest] = [`${REFRESH_MODULE}.php`, `${REFRESH_MODULE}.json`];
  // The engine keeps the manifest's `tables` itself, so its bytes are not compared.
  const settings = (await readUnitFile(store, manifest)) ?? '';
  if (!/"entry_point":\s*"1"/.test(settings) || !/"cache_on":\s*"0"/.test(settings))
    await put(store, manifest, `${JSON.stringify(MANIFEST, null, 2)}\n`);
  if ((await readUnitFile(store, code)) !== CODE) await put(store, code, CODE);
}
