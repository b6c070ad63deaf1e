import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { omitBy, pickBy } from 'es-toolkit';
import { parseConfig, type StoreConfig } from './config.ts';
import type { Store } from './store.ts';

const lastRead = new WeakMap<StoreConfig, { bytes: Buffer; config: StoreConfig }>();

/** Connections and PHP workers were set up with these, so they stay as they were when the store was opened. */
function isFixed(_value: unknown, name: PropertyKey): boolean {
  return /^(MELBIS|TOOLROOM)_/.test(String(name));
}

/** The store's configuration, with the shop's own constants as `config.json` has them now. The file is tiny and local. */
export function currentConfig({ folder, config: opened }: Pick<Store, 'folder' | 'config'>): StoreConfig {
  const file = join(folder, 'config.json');
  const last = lastRead.get(opened);
  try {
    const bytes = readFileSync(file);
    if (last?.bytes.equals(bytes)) return last.config;
    const config = { ...pickBy(opened, isFixed), ...omitBy(parseConfig(bytes, file), isFixed) } as StoreConfig;
    lastRead.set(opened, { bytes, config });
    return config;
  } catch {
    // A file in mid-save must not stop every call.
    return last?.config ?? opened;
  }
}
