import { z } from 'zod';
import type { ArchiveSource } from '../../../shared/api/archive.ts';
import {
  type ArchiveWarning,
  archiveLimits,
  type Comparison,
  INDEX_FILE,
  isContent,
  toolFileOf,
} from '../../../shared/archive/archive.ts';
import { type FolderFiles, isFolderFile, readToolFolder } from '../../../shared/archive/toolFolder.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { decodeText } from '../../../shared/util/decodeText.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { paced } from '../../base/paced.ts';
import { shippedPath } from '../../base/paths.ts';
import { readShippedUnits } from '../store/shippedUnits.ts';
import { diskFolder } from './diskFolder.ts';
import { plainFiles, underCalledNames } from './folderFiles.ts';
import {
  commandSchema,
  folderIndexSchema,
  indexSchema,
  md5Of,
  nodeSchema,
  toolSchema,
  toolTitleSchema,
  zippedFolderSchema,
} from './format.ts';
import { Damaged, damaged, safePath, tooLarge, unzip, type ZipEntries } from './unzip.ts';
import { say } from './wordings.ts';

/** An archive's content. Its rows have negative ids, as unsaved rows do, and `units` are by bare name. */
export type Archive = Pick<Comparison, 'origin' | 'partial' | 'warnings'> & {
  registry: Registry;
  units: Map<string, Uint8Array>;
};

type Files = Map<string, Uint8Array>;

const BOM = '\xEF\xBB\xBF';

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw damaged(say.wrongLayout(name, issue?.path.join('.') || 'top', issue?.message));
}

function parseJson<Schema extends z.ZodType>(schema: Schema, bytes: Uint8Array, name: string): z.output<Schema> {
  const text = decodeText(bytes, `The archive's ${name}`);
  try {
    return parse(schema, JSON.parse(text), name);
  } catch (error) {
    throw error instanceof SyntaxError ? damaged(say.brokenJson(name, messageOf(error))) : error;
  }
}

/** The file as it was exported: an editor or git may since have added or dropped a BOM, CRLF or final line ends. */
function asExported(bytes: Uint8Array, md5: string): Uint8Array | undefined {
  if (md5Of(bytes) === md5) return bytes;
  const saved = Buffer.from(bytes).toString('latin1');
  const bare = saved.startsWith(BOM) ? saved.slice(BOM.length) : saved;
  const trimmed = bare.trimEnd();
  for (const body of [bare, trimmed, `${trimmed}\n`]) {
    const unix = body.replaceAll('\r\n', '\n');
    for (const text of [body, unix, unix.replaceAll('\n', '\r\n')]) {
      const original = [text, BOM + text].map((one) => Buffer.from(one, 'latin1')).find((one) => md5Of(one) === md5);
      if (original) return original;
    }
  }
  return undefined;
}

/** The entries beside the index, whatever folder was zipped around them. */
function unwrap(entries: ZipEntries): ZipEntries {
  const indexes = [...entries.keys()].filter((path) => /(^|\/)index\.json$/i.test(path));
  const depth = Math.min(...indexes.map((path) => path.split('/').length));
  const [index, rival] = indexes.filter((path) => path.split('/').length === depth);
  if (index === undefined) throw new Refusal('invalid', say.notAnExport(INDEX_FILE));
  if (rival !== undefined) throw new Refusal('invalid', say.severalExports(index, rival));
  const root = index.slice(0, -INDEX_FILE.length);
  return new Map(
    [...entries].flatMap(([path, read]) => (path.startsWith(root) ? [[path.slice(root.length), read]] : [])),
  );
}

/** Says that a tool's file need not be parsed. The tool then comes without its commands. */
type IsKnown = (unit: string, toolFile: Uint8Array) => boolean;

type Title = z.output<typeof toolTitleSchema>;

/** In a folder a tool's name and description stand in its own file, so that an edit changes one line. */
function titleInFolder(inTree: Title, unit: string, files: Files): Title {
  const file = toolFileOf(unit);
  const bytes = files.get(file);
  if (!bytes) throw damaged(say.lacks(file));
  const own = parseJson(toolTitleSchema, bytes, file);
  const either = (property: keyof Title): string => {
    if (own[property] && inTree[property] && own[property] !== inTree[property])
      throw damaged(say.titlesDisagree(property, file));
    return own[property] || inTree[property];
  };
  return { name: either('name'), descr: either('descr') };
}

async function registryOf(
  tree: readonly unknown[],
  files: Files,
  isKnown: IsKnown,
  isFolder: boolean,
): Promise<Registry> {
  const registry: Registry = { nodes: [], commands: [], fields: [], grants: [] };
  const described = new Set<string>();
  let rows = 0;
  const newId = (): number => {
    if (++rows > archiveLimits.rows) throw tooLarge(say.tooManyRows(archiveLimits.rows));
    return -rows;
  };
  const addCommands = (toolId: number, unit: string): void => {
    const file = toolFileOf(unit);
    const bytes = files.get(file);
    if (!bytes) throw damaged(say.toolNotListed(file));
    described.add(file);
    if (isKnown(unit, bytes)) return;
    for (const [pos, entry] of parseJson(toolSchema, bytes, file).commands.entries()) {
      const { params, ...command } = parse(commandSchema, entry, `command ${pos + 1} of ${file}`);
      const commandId = newId();
      registry.commands.push({ ...command, id: commandId, toolId, pos });
      for (const [place, field] of params.entries())
        registry.fields.push({ ...field, id: newId(), commandId, pos: place });
    }
  };
  const addNodes = async (entries: readonly unknown[], parentId: number, depth: number): Promise<void> => {
    if (depth > archiveLimits.depth) throw damaged(say.tooDeep(archiveLimits.depth));
    for await (const [pos, entry] of paced(entries.entries())) {
      const { unit = '', children, ...inTree } = parse(nodeSchema, entry, `the tree in ${INDEX_FILE}`);
      const isTool = unit !== '' && !described.has(toolFileOf(unit));
      const { name, descr } = isTool && isFolder ? titleInFolder(inTree, unit, files) : inTree;
      const id = newId();
      registry.nodes.push({ id, parentId, pos, name, descr, unit, folder: unit === '' && children !== undefined });
      if (isTool) addCommands(id, unit);
      await addNodes(children ?? [], id, depth + 1);
    }
  };
  await addNodes(tree, 0, 0);
  return registry;
}

async function contentOf(
  tree: readonly unknown[],
  files: Files,
  isKnown: IsKnown,
  isFolder = false,
): Promise<Pick<Archive, 'registry' | 'units'>> {
  const units = [...files].filter(([path]) => path.startsWith('units/'));
  return {
    registry: await registryOf(tree, files, isKnown, isFolder),
    units: new Map(units.map(([path, bytes]) => [path.slice('units/'.length), bytes])),
  };
}

async function readZip(bytes: Uint8Array, isKnown: IsKnown): Promise<Archive> {
  const entries = unwrap(await unzip(bytes));
  const byLowerCase = new Map([...entries].map(([path, read]) => [path.toLowerCase(), read]));
  const read = (path: string): Promise<Uint8Array> => {
    const unpack = entries.get(path) ?? byLowerCase.get(path.toLowerCase());
    if (!unpack) throw damaged(say.listedButAbsent(path));
    return unpack();
  };
  const given = parseJson(z.unknown(), await read(INDEX_FILE), INDEX_FILE);
  if (zippedFolderSchema.safeParse(given).success) {
    const unpacked: FolderFiles = {};
    for (const [path, unpack] of entries) if (isFolderFile(path)) unpacked[path] = await unpack();
    return readFolder(unpacked, isKnown);
  }
  const index = parse(indexSchema, given, INDEX_FILE);
  const files: Files = new Map();
  const taken = new Set<string>();
  for (const { name, md5 } of index.files) {
    const path = safePath(name);
    if (!isContent(path) || files.has(path)) continue;
    // Besides, one entry listed under many spellings would be unpacked past the limit.
    if (taken.has(path.toLowerCase()) && !entries.has(path)) throw damaged(say.listedTwice(path));
    taken.add(path.toLowerCase());
    const content = asExported(await read(path), md5);
    if (!content) throw damaged(say.wrongSum(path));
    files.set(path, content);
  }
  const warnings = [...entries.keys()]
    .filter((path) => isContent(path) && !taken.has(path.toLowerCase()))
    .map((subject): ArchiveWarning => ({ code: 'unlisted', subject }));
  const { domain, stamp } = index.melbis;
  return {
    ...(await contentOf(index.tree, files, isKnown)),
    origin: { domain, stamp },
    partial: index.partial,
    warnings,
  };
}

/** People edit a folder, so it has no sums, and every file in it counts whether or not the index lists it. */
async function readFolder(given: FolderFiles, isKnown: IsKnown): Promise<Archive> {
  try {
    const files = plainFiles(given);
    const { tree, partial } = parseJson(folderIndexSchema, files.get(INDEX_FILE) as Uint8Array, INDEX_FILE);
    const { registry, units } = await contentOf(tree, files, isKnown, true);
    const inTree = new Set(registry.nodes.map(({ unit }) => toolFileOf(unit)));
    const warnings = [...files.keys()]
      .filter((path) => path.startsWith('tools/') && !inTree.has(path))
      .map((subject): ArchiveWarning => ({ code: 'unlisted', subject }));
    return { registry, units: underCalledNames(units, registry), partial, origin: { domain: '', stamp: '' }, warnings };
  } catch (error) {
    throw error instanceof Damaged ? new Refusal('invalid', say.folderFault(error.fault)) : error;
  }
}

/** The shipped folder, with its libraries under both of their names. */
async function shippedFiles(): Promise<FolderFiles> {
  const files = await readToolFolder(diskFolder(shippedPath('demo')));
  for (const [name, text] of await readShippedUnits()) files[`units/${name}`] = Buffer.from(text);
  return files;
}

export async function readArchive(source: ArchiveSource, isKnown: IsKnown = () => false): Promise<Archive> {
  if (source instanceof Uint8Array) return readZip(source, isKnown);
  return readFolder(source === 'shipped' ? await shippedFiles() : source.files, isKnown);
}
