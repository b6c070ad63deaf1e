import { chunk } from 'es-toolkit';
import { z } from 'zod';
import { manifestNameOf } from '../units/manifest.ts';
import { decodeText } from '../util/decodeText.ts';
import { inMegabytes } from '../util/limits.ts';
import { Refusal } from '../util/refusal.ts';
import { type ArchiveWarning, archiveLimits, INDEX_FILE, isContent, toolFileOf } from './archive.ts';
import { say } from './wordings.ts';

/** A folder's files by their paths in it. */
export type FolderFiles = Record<string, Uint8Array>;

/** The index is the first of `files`. `omitted` are the modules of the store's tools that were not asked for. */
export type FolderExport = { files: FolderFiles; partial: boolean; omitted: string[]; warnings: ArchiveWarning[] };

export type WrittenFolder = {
  folder: string;
  tools: number;
  partial: boolean;
  written: string[];
  removed: string[];
  warnings: ArchiveWarning[];
};

/** A link is `other`, whatever it leads to. */
export type FolderEntry = { name: string; kind: 'file' | 'folder' | 'other'; size: number };

/** A folder on a disk, or one that a browser was given. */
export type FolderAccess = {
  place: string;
  list(path: string): Promise<FolderEntry[]>;
  read(path: string): Promise<Uint8Array>;
  write(path: string, content: Uint8Array): Promise<void>;
  remove(path: string): Promise<void>;
};

/** The path as an export spells it, but for a module's own name, whose letter case counts. */
export function plainPath(path: string): string {
  const name = /^units\/(.*)\.(\w+)$/i.exec(path);
  return name ? `units/${name[1]}.${name[2]?.toLowerCase()}` : path.toLowerCase();
}

export function isFolderFile(path: string): boolean {
  return plainPath(path) === INDEX_FILE || isContent(plainPath(path));
}

export function requireFolderSize(sizes: readonly number[]): void {
  const { entries, fileBytes, unpackedBytes } = archiveLimits;
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length <= entries && total <= unpackedBytes && sizes.every((size) => size <= fileBytes)) return;
  throw new Refusal('too_large', say.folderTooLarge(inMegabytes(unpackedBytes), inMegabytes(fileBytes), entries));
}

/** The files that belong to the layout, and the other things that lie in `tools/` and `units/`. */
async function survey(folder: FolderAccess): Promise<{ paths: string[]; others: string[] }> {
  const entries: FolderEntry[] = [];
  for (const entry of await folder.list('')) {
    if (entry.name.toLowerCase() === INDEX_FILE) entries.push(entry);
    if (!/^(tools|units)$/i.test(entry.name)) continue;
    if (entry.kind !== 'folder') throw new Refusal('invalid', say.notPlain(entry.name));
    for (const inner of await folder.list(entry.name))
      if (!inner.name.startsWith('.')) entries.push({ ...inner, name: `${entry.name}/${inner.name}` });
  }
  const own = entries.filter(({ name }) => isFolderFile(name));
  // A link could send any file of this computer to a store, and a file passed over would compare as removed.
  const odd = own.find(({ kind }) => kind !== 'file');
  if (odd) throw new Refusal('invalid', say.notPlain(odd.name));
  requireFolderSize(own.map(({ size }) => size));
  const others = entries.map(({ name }) => name).filter((name) => !isFolderFile(name));
  return { paths: own.map(({ name }) => name).sort(), others };
}

function indexAmong(paths: readonly string[]): string | undefined {
  return paths.find((path) => plainPath(path) === INDEX_FILE);
}

export async function readToolFolder(folder: FolderAccess): Promise<FolderFiles> {
  const { paths } = await survey(folder);
  if (!indexAmong(paths)) throw new Refusal('invalid', say.notToolFolder);
  const files: FolderFiles = {};
  for (const path of paths) files[path] = await folder.read(path);
  return files;
}

const treeNode = z.object({
  unit: z.string().optional(),
  get children() {
    return z.array(treeNode).optional();
  },
});

/** An unpacked zip lists its files with their sums. */
const earlierIndex = z.object({
  melbis: z.object({ format: z.literal([1, '1']) }),
  tree: z.array(treeNode),
  files: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])),
});

function unitsIn(nodes: readonly z.infer<typeof treeNode>[]): string[] {
  return nodes.flatMap(({ unit, children = [] }) => [...(unit ? [unit] : []), ...unitsIn(children)]);
}

/** What the folder's index says, in lower case: the files that an export wrote, and the tools' modules. */
async function readEarlier(folder: FolderAccess, path: string): Promise<{ files: Set<string>; units: Set<string> }> {
  const text = decodeText(await folder.read(path), path);
  const lowerCase = (names: string[]): Set<string> => new Set(names.map((name) => name.toLowerCase()));
  try {
    const { files, tree } = earlierIndex.parse(JSON.parse(text));
    return { files: lowerCase(files), units: lowerCase(unitsIn(tree)) };
  } catch {
    throw new Refusal('invalid', say.foreignFile(path));
  }
}

function isSame(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

function isSameText(one: Uint8Array, other: Uint8Array): boolean {
  const withoutLineEnds = (bytes: Uint8Array): Uint8Array => bytes.filter((byte) => byte !== 10 && byte !== 13);
  return isSame(withoutLineEnds(one), withoutLineEnds(other));
}

/** Each write waits for the disk, which serves many of them in the time of one. */
const WRITES_AT_ONCE = 16;

/** Makes the folder hold this export. Every refusal comes before the first write. */
export async function writeToolFolder(
  folder: FolderAccess,
  { files, partial, omitted, warnings }: FolderExport,
): Promise<WrittenFolder> {
  const { paths, others } = await survey(folder);
  const index = indexAmong(paths);
  const [stranger] = [...paths, ...others];
  if (!index && stranger) throw new Refusal('invalid', say.foreignFile(stranger));
  const earlier = index ? await readEarlier(folder, index) : { files: new Set<string>(), units: new Set<string>() };
  const dropped = omitted.filter((unit) => earlier.units.has(unit.toLowerCase()));
  if (dropped.length > 0) {
    const names = dropped.slice(0, 5).join(', ') + (dropped.length > 5 ? ', …' : '');
    throw new Refusal('invalid', say.holdsOtherTools(names));
  }

  // A tool that was added to the tree by hand is the export's to replace, though never to remove.
  const ofTools = [...earlier.units].flatMap((unit) => [
    toolFileOf(unit),
    `units/${unit}`,
    `units/${manifestNameOf(unit)}`,
  ]);
  const replaceable = new Set([INDEX_FILE, ...earlier.files, ...ofTools]);
  const left = new Set(paths);
  const respelled = new Map(paths.filter((path) => !files[path]).map((path) => [path.toLowerCase(), path]));
  const writes: [path: string, content: Uint8Array][] = [];
  for (const [name, content] of Object.entries(files)) {
    const path = left.has(name) ? name : (respelled.get(name.toLowerCase()) ?? name);
    const present = left.delete(path) ? await folder.read(path) : undefined;
    if (present && !replaceable.has(path.toLowerCase()) && !isSameText(present, content))
      throw new Refusal('invalid', say.foreignFile(path));
    if (!present || !isSame(present, content)) writes.push([path, content]);
  }
  const removed = [...left].filter((path) => earlier.files.has(path.toLowerCase()));

  // An export that is cut off can be run again: a first one writes its index first, and a later one last.
  for (const path of removed) await folder.remove(path);
  const rounds = [writes.slice(0, 1), ...chunk(writes.slice(1), WRITES_AT_ONCE)];
  for (const round of index ? rounds.toReversed() : rounds)
    await Promise.all(round.map(([path, content]) => folder.write(path, content)));
  return {
    folder: folder.place,
    tools: Object.keys(files).filter((path) => path.startsWith('tools/')).length,
    partial,
    written: writes.map(([path]) => path),
    removed,
    warnings,
  };
}
