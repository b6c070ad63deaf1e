import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import type { ArchiveSource } from '../../../shared/api/archive.ts';
import { type ArchiveWarning, archiveLimits, type Comparison } from '../../../shared/archive/archive.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { UNIT_OR_MANIFEST } from '../../../shared/units/unitText.ts';
import { decodeText } from '../../../shared/util/decodeText.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { paced } from '../../base/paced.ts';
import { shippedPath } from '../../base/paths.ts';
import { readShippedUnits } from '../store/shippedUnits.ts';
import { commandSchema, INDEX_FILE, indexSchema, md5Of, nodeSchema, toolFileOf, toolSchema } from './format.ts';
import { damaged, safePath, tooLarge, unzip, type ZipEntries } from './unzip.ts';
import { say } from './wordings.ts';

/** An archive's content. Its rows have negative ids, as unsaved rows do, and `units` are by bare name. */
export type Archive = Pick<Comparison, 'origin' | 'warnings'> & { registry: Registry; units: Map<string, Uint8Array> };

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

function isContent(path: string): boolean {
  const [folder, name = '', deeper] = path.split('/');
  return (folder === 'units' || folder === 'tools') && UNIT_OR_MANIFEST.test(name) && deeper === undefined;
}

/** Says that a tool's file need not be parsed. The tool then comes without its commands. */
type IsKnown = (unit: string, toolFile: Uint8Array) => boolean;

async function registryOf(tree: readonly unknown[], files: Files, isKnown: IsKnown): Promise<Registry> {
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
      const { name, descr, unit = '', children } = parse(nodeSchema, entry, `the tree in ${INDEX_FILE}`);
      const id = newId();
      registry.nodes.push({ id, parentId, pos, name, descr, unit, folder: unit === '' && children !== undefined });
      if (unit !== '' && !described.has(toolFileOf(unit))) addCommands(id, unit);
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
): Promise<Pick<Archive, 'registry' | 'units'>> {
  const units = [...files].filter(([path]) => path.startsWith('units/'));
  return {
    registry: await registryOf(tree, files, isKnown),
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
  const index = parseJson(indexSchema, await read(INDEX_FILE), INDEX_FILE);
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
  return { ...(await contentOf(index.tree, files, isKnown)), origin: { domain, stamp }, warnings };
}

/** The shipped set lies unpacked, and has no sums. */
async function readShipped(isKnown: IsKnown): Promise<Archive> {
  const root = shippedPath('demo');
  const files: Files = new Map();
  for (const name of await readdir(join(root, 'tools')))
    files.set(`tools/${name}`, await readFile(join(root, 'tools', name)));
  for (const [name, text] of await readShippedUnits()) files.set(`units/${name}`, Buffer.from(text));
  const { tree } = parseJson(indexSchema.pick({ tree: true }), await readFile(join(root, INDEX_FILE)), INDEX_FILE);
  return { ...(await contentOf(tree, files, isKnown)), origin: { domain: '', stamp: '' }, warnings: [] };
}

export function readArchive(source: ArchiveSource, isKnown: IsKnown = () => false): Promise<Archive> {
  return source === 'shipped' ? readShipped(isKnown) : readZip(source, isKnown);
}
