import fs, { type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { once } from 'es-toolkit';

export function fileError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

/** A host folder as PHP may use it. Paths are relative and already free of `..`; failures carry Node's `code`. */
export type Folder = {
  /** The host path to read. */
  locate(path: string): string;
  /** The host path to write, holding the present content if there is any. */
  claim(path: string): string;
  list(path: string): string[];
  remove(path: string): void;
  rename(from: string, to: string): void;
};

export function statOf(folder: Folder, path: string): Stats {
  // Links are not followed on the host: PHP resolves them inside its own tree, where they cannot lead out.
  return path === '' ? fs.statSync(folder.locate('')) : fs.lstatSync(folder.locate(path));
}

function removeEntry(hostPath: string): void {
  if (fs.lstatSync(hostPath).isDirectory()) fs.rmdirSync(hostPath);
  else fs.unlinkSync(hostPath);
}

/** A folder that is made when PHP first looks at it. */
export function writableFolder(root: string): Folder {
  const locate = (path: string): string => {
    if (!path.includes('/')) fs.mkdirSync(root, { recursive: true });
    return join(root, path);
  };
  return {
    locate,
    claim: locate,
    list: (path) => fs.readdirSync(locate(path)),
    remove: (path) => removeEntry(locate(path)),
    rename: (from, to) => fs.renameSync(locate(from), locate(to)),
  };
}

export function readOnly(folder: Pick<Folder, 'locate' | 'list'>): Folder {
  const refuse = (): never => {
    throw fileError('EROFS');
  };
  return {
    locate: (path) => folder.locate(path),
    list: (path) => folder.list(path),
    claim: refuse,
    remove: refuse,
    rename: refuse,
  };
}

export function readOnlyFolder(root: string): Folder {
  return readOnly({ locate: (path) => join(root, path), list: (path) => fs.readdirSync(join(root, path)) });
}

function exists(hostPath: string): boolean {
  return fs.lstatSync(hostPath, { throwIfNoEntry: false }) !== undefined;
}

/** Tells whether a file has been written since. Empty when there is none. */
export function stampOf(hostPath: string): string {
  const stats = fs.lstatSync(hostPath, { throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : '';
}

/** What a layer has done to a path of its base, and that path's stamp at the time. */
export type LayerEvent = { path: string; stamp: string; removes: boolean };

/** The events lie beside the layer, where the host and a pool's later steps find them. */
export function readLayerEvents(layer: string): LayerEvent[] {
  const lines = exists(`${layer}.log`) ? fs.readFileSync(`${layer}.log`, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Shows `base` with the changes kept in `layer`. Nothing under `base` is ever written. */
export class LayeredFolder implements Folder {
  readonly #base: string;
  readonly #layer: string;
  readonly #removed = once(
    () => new Set(readLayerEvents(this.#layer).flatMap(({ path, removes }) => (removes ? path : []))),
  );

  constructor(base: string, layer: string) {
    this.#base = base;
    this.#layer = layer;
  }

  locate(path: string): string {
    const layered = join(this.#layer, path);
    if (path === '' && !exists(this.#base)) fs.mkdirSync(layered, { recursive: true });
    return exists(layered) || this.#removed().has(path) ? layered : join(this.#base, path);
  }

  claim(path: string): string {
    const [present, layered] = [this.locate(path), join(this.#layer, path)];
    if (!exists(layered)) this.#note(path, false);
    fs.mkdirSync(dirname(layered), { recursive: true });
    if (present === layered || !exists(present)) return layered;
    if (fs.lstatSync(present).isDirectory()) fs.mkdirSync(layered);
    else fs.copyFileSync(present, layered);
    return layered;
  }

  list(path: string): string[] {
    const names = (root: string): string[] => (exists(join(root, path)) ? fs.readdirSync(join(root, path)) : []);
    const kept = names(this.#base).filter((name) => !this.#removed().has(path ? `${path}/${name}` : name));
    return [...new Set([...kept, ...names(this.#layer)])];
  }

  remove(path: string): void {
    if (statOf(this, path).isDirectory() && this.list(path).length > 0) throw fileError('ENOTEMPTY');
    if (exists(join(this.#layer, path))) removeEntry(join(this.#layer, path));
    if (!exists(join(this.#base, path))) return;
    this.#removed().add(path);
    this.#note(path, true);
  }

  rename(from: string, to: string): void {
    if (statOf(this, from).isDirectory()) {
      fs.mkdirSync(this.claim(to), { recursive: true });
      for (const name of this.list(from)) this.rename(`${from}/${name}`, `${to}/${name}`);
    } else fs.copyFileSync(this.locate(from), this.claim(to));
    this.remove(from);
  }

  #note(path: string, removes: boolean): void {
    const event: LayerEvent = { path, stamp: stampOf(join(this.#base, path)), removes };
    fs.mkdirSync(this.#layer, { recursive: true, mode: 0o700 });
    fs.appendFileSync(`${this.#layer}.log`, `${JSON.stringify(event)}\n`);
  }
}
