import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ArchiveWarning } from '../../../shared/archive/archive.ts';
import { UNIT_FILE } from '../../../shared/registry/registry.ts';
import { manifestNameOf, parseManifest } from '../../../shared/units/manifest.ts';
import { errorCode } from '../database/databaseErrors.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import { looseText } from '../unitFiles/unitFiles.ts';

/** Undefined for a manifest that cannot be read. */
export function includesIn(manifest: string): string[] | undefined {
  try {
    return parseManifest(manifest, '').includes;
  } catch {
    return undefined;
  }
}

/** Gathers files of `units/` as bytes, each once, and notes what it could not take. */
export class StoreFiles {
  readonly #store: Store;
  #units: string | undefined;
  readonly #warnings = new Map<string, ArchiveWarning>();
  /** Null for a file that does not exist. One that lies outside `units/` is not here at all. */
  readonly bytes = new Map<string, Uint8Array | null>();

  constructor(store: Store) {
    this.#store = store;
    if (!isLiveFolder(store)) this.warn('folderCopy', '');
  }

  get warnings(): ArchiveWarning[] {
    return [...this.#warnings.values()];
  }

  warn(code: ArchiveWarning['code'], subject: string): void {
    this.#warnings.set(`${code} ${subject}`, { code, subject });
  }

  async read(name: string): Promise<Uint8Array | null | undefined> {
    if (this.bytes.has(name)) return this.bytes.get(name);
    const { folder, unitsFolder } = this.#store;
    // Small files are read several times faster in place than through the thread pool. Other calls go on between them.
    await setImmediate();
    try {
      this.#units ??= realpathSync.native(unitsFolder);
      const named = join(this.#units, name);
      // A link must not carry the store's secrets into an archive.
      const path = lstatSync(named).isSymbolicLink() ? realpathSync.native(named) : named;
      if (dirname(path) === this.#units && path !== join(folder, 'config.json'))
        this.bytes.set(name, readFileSync(path));
      else this.warn('outsideUnits', name);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      this.bytes.set(name, null);
    }
    return this.bytes.get(name);
  }

  /** Reads a module, its manifest and all libraries behind them. Returns the files that were not read before. */
  async gather(unit: string): Promise<[name: string, bytes: Uint8Array][]> {
    const found: [string, Uint8Array][] = [];
    const modules = new Set([unit]);
    for (const module of modules) {
      if (this.bytes.has(module)) continue;
      const manifestName = manifestNameOf(module);
      const [code, manifest] = await Promise.all([this.read(module), this.read(manifestName)]);
      if (code) found.push([module, code]);
      else if (code === null) this.warn(module === unit ? 'missingModule' : 'missingLibrary', module);
      if (!manifest) continue;
      found.push([manifestName, manifest]);
      const includes = includesIn(looseText(manifest));
      if (!includes) this.warn('brokenManifest', manifestName);
      for (const library of includes ?? []) {
        if (UNIT_FILE.test(library)) modules.add(library);
        else this.warn('outsideUnits', library);
      }
    }
    return found;
  }
}
