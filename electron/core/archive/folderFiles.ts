import { INDEX_FILE } from '../../../shared/archive/archive.ts';
import { type FolderFiles, isFolderFile, plainPath, requireFolderSize } from '../../../shared/archive/toolFolder.ts';
import { type Registry, UNIT_FILE } from '../../../shared/registry/registry.ts';
import { manifestNameOf } from '../../../shared/units/manifest.ts';
import { looseText } from '../unitFiles/unitFiles.ts';
import { includesIn } from './storeFiles.ts';
import { damaged } from './unzip.ts';
import { say } from './wordings.ts';

type Files = Map<string, Uint8Array>;

/** A folder's index and content under their plain paths. A caller over the network may have sent anything. */
export function plainFiles(given: FolderFiles): Files {
  requireFolderSize(Object.values(given).map(({ length }) => length));
  const files: Files = new Map();
  for (const [path, bytes] of Object.entries(given)) {
    if (!isFolderFile(path)) continue;
    if (files.has(plainPath(path))) throw damaged(say.heldTwice(plainPath(path)));
    files.set(plainPath(path), bytes);
  }
  if (!files.has(INDEX_FILE)) throw damaged(say.lacks(INDEX_FILE));
  return files;
}

/** Windows lets a file's letter case drift, so each takes the name that the tree or a manifest calls it by. */
export function underCalledNames(units: Files, { nodes }: Registry): Files {
  const libraries = [...units].flatMap(([name, bytes]) =>
    name.endsWith('.json') ? (includesIn(looseText(bytes)) ?? []) : [],
  );
  const modules = [...nodes.map(({ unit }) => unit), ...libraries].filter((name) => UNIT_FILE.test(name));
  const called = new Set(modules.flatMap((module) => [module, manifestNameOf(module)]));
  const absent = new Map([...called].filter((name) => !units.has(name)).map((name) => [name.toLowerCase(), name]));
  return new Map(
    [...units].map(([name, bytes]) => [called.has(name) ? name : (absent.get(name.toLowerCase()) ?? name), bytes]),
  );
}
