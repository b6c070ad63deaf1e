import { difference } from 'es-toolkit';
import { Zip, ZipDeflate } from 'fflate';
import {
  type ArchiveIndex,
  type ArchiveNode,
  type Export,
  INDEX_FILE,
  toolFileOf,
} from '../../../shared/archive/archive.ts';
import type { FolderExport } from '../../../shared/archive/toolFolder.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { manifestNameOf } from '../../../shared/units/manifest.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { paced } from '../../base/paced.ts';
import { readRegistry } from '../registry/readRegistry.ts';
import type { CallOptions } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { compact, describeTool, indented, md5Of } from './format.ts';
import { type Item, type Items, isNode, type NodeItem, nodeItemsOf, toolNamed } from './items.ts';
import { StoreFiles } from './storeFiles.ts';
import { say } from './wordings.ts';

const VERSIONS = { '402': '6.5.0', '520': '6.5.1' } as const;

function treeUnder(parentKey: string, registry: Registry, nodesUnder: Map<string, NodeItem[]>): ArchiveNode[] {
  return (nodesUnder.get(parentKey) ?? []).map(({ kind, key, unit, row: { id, name, descr, folder } }) => {
    const children = treeUnder(key, registry, nodesUnder);
    if (folder) return { name, descr, children };
    const commands = kind === 'tool' ? childrenOf(registry, 'commands', id).length : 0;
    return { name, descr, unit, commands, ...(children.length > 0 && { children }) };
  });
}

/** Packs one file at a time, so that the process can answer others in between. */
async function zip(files: Iterable<[name: string, bytes: Uint8Array]>): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  const archive = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for await (const [name, bytes] of paced(files)) {
    const entry = new ZipDeflate(name);
    archive.add(entry);
    entry.push(bytes, true);
  }
  archive.end();
  return new Uint8Array(Buffer.concat(parts));
}

/** The named tools with what they stand in. Earlier namesakes of a folder come too, since order tells them apart. */
function nodesFor(units: readonly string[], items: Items): NodeItem[] {
  const nodes = [...items.values()].filter(isNode);
  if (units.length === 0) return nodes;
  const kept = new Set<string>();
  for (const unit of units) {
    const tool = toolNamed(items, unit);
    if (!tool) throw new Refusal('not_found', say.notInStore(unit));
    for (let node: Item | undefined = tool; node; node = items.get(node.parentKey)) kept.add(node.key);
  }
  const keptNames = new Set<string>();
  for (const { kind, key, parentKey, row } of nodes.toReversed()) {
    if (kind !== 'folder') continue;
    if (kept.has(key)) keptNames.add(`${parentKey}/${row.name}`);
    else if (keptNames.has(`${parentKey}/${row.name}`)) kept.add(key);
  }
  return nodes.filter(({ key }) => kept.has(key));
}

type Gathered = Pick<FolderExport, 'omitted' | 'warnings'> & {
  tree: ArchiveNode[];
  contents: { name: string; bytes: Uint8Array; isLibrary: boolean }[];
};

/** The saved registry and the code behind it. No grants, no ids, and no file from outside `units/`. */
async function gather(
  store: Store,
  units: readonly string[],
  write: typeof compact,
  { signal, onProgress }: CallOptions,
): Promise<Gathered> {
  const registry = await readRegistry(store);
  const items = await nodeItemsOf(registry);
  const nodes = nodesFor(units, items);
  const storeFiles = new StoreFiles(store);
  const contents: Gathered['contents'] = [];

  const withCommands = new Set(registry.commands.map((command) => command.toolId));
  for (const [done, node] of nodes.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ done, total: nodes.length });
    if (node.kind === 'tool') {
      contents.push({ name: toolFileOf(node.unit), bytes: describeTool(registry, node.row, write), isLibrary: false });
      const own = [node.unit, manifestNameOf(node.unit)];
      for (const [name, bytes] of await storeFiles.gather(node.unit))
        contents.push({ name: `units/${name}`, bytes, isLibrary: !own.includes(name) });
    } else if (withCommands.has(node.row.id)) storeFiles.warn('noAddress', node.path);
  }
  const omitted = difference([...items.values()], nodes).flatMap(({ kind, unit }) => (kind === 'tool' ? unit : []));
  const nodesUnder = groupBy(nodes, (node) => node.parentKey);
  return { tree: treeUnder('', registry, nodesUnder), contents, omitted, warnings: storeFiles.warnings };
}

/** The named tools as a zip, or all of them if none is named. */
export async function exportTools(store: Store, units: readonly string[], options: CallOptions): Promise<Export> {
  const { tree, contents, warnings } = await gather(store, units, compact, options);
  const stamp = store.now();
  const index: ArchiveIndex = {
    melbis: { format: 1, version: VERSIONS[store.version], build: store.version, domain: store.name, stamp },
    ...(units.length > 0 && { partial: true }),
    tree,
    files: [],
  };
  for await (const { name, bytes, isLibrary } of paced(contents))
    index.files.push({ name, size: bytes.length, md5: md5Of(bytes), ...(isLibrary && { library: true }) });
  const files = contents.map(({ name, bytes }): [string, Uint8Array] => [name, bytes]);
  const content = await zip([[INDEX_FILE, compact(index)], ...files]);
  return { name: `melbis-tools-${stamp.slice(0, 10)}.zip`, content, index, warnings };
}

/** Without what a tool's own file says, so that one edit changes one line. */
function bareNode({ name, descr, unit, children }: ArchiveNode): object {
  return { ...(unit ? { unit } : { name, descr, unit }), children: children?.map(bareNode) };
}

/** The same as files for git: indented, and with nothing in them of when or where they were made. */
export async function exportFolder(
  store: Store,
  units: readonly string[],
  options: CallOptions,
): Promise<FolderExport> {
  const { tree, contents, omitted, warnings } = await gather(store, units, indented, options);
  const partial = units.length > 0;
  const index = {
    melbis: { format: 1 },
    ...(partial && { partial }),
    tree: tree.map(bareNode),
    files: contents.map(({ name }) => name).sort(),
  };
  const files = Object.fromEntries(contents.map(({ name, bytes }) => [name, bytes]));
  return { files: { [INDEX_FILE]: indented(index), ...files }, partial, omitted, warnings };
}
