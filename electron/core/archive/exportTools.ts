import { Zip, ZipDeflate } from 'fflate';
import type { ArchiveFile, ArchiveIndex, ArchiveNode, Export } from '../../../shared/archive/archive.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { manifestNameOf } from '../../../shared/units/manifest.ts';
import { paced } from '../../base/paced.ts';
import { readRegistry } from '../registry/readRegistry.ts';
import type { CallOptions } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { describeTool, INDEX_FILE, md5Of, toolFileOf } from './format.ts';
import { isNode, type NodeItem, nodeItemsOf } from './items.ts';
import { StoreFiles } from './storeFiles.ts';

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

/** The saved registry and the code behind it as a zip. No grants, no ids, and no file from outside `units/`. */
export async function exportTools(store: Store, { signal, onProgress }: CallOptions): Promise<Export> {
  const registry = await readRegistry(store);
  const nodes = [...(await nodeItemsOf(registry)).values()].filter(isNode);
  const storeFiles = new StoreFiles(store);
  const contents = new Map<string, Uint8Array>();
  const files: ArchiveFile[] = [];
  const add = (name: string, bytes: Uint8Array, library = false): void => {
    contents.set(name, bytes);
    files.push({ name, size: bytes.length, md5: md5Of(bytes), ...(library && { library }) });
  };

  const withCommands = new Set(registry.commands.map((command) => command.toolId));
  for (const [done, node] of nodes.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ done, total: nodes.length });
    if (node.kind === 'tool') {
      add(toolFileOf(node.unit), describeTool(registry, node.row));
      const own = [node.unit, manifestNameOf(node.unit)];
      for (const [name, bytes] of await storeFiles.gather(node.unit)) add(`units/${name}`, bytes, !own.includes(name));
    } else if (withCommands.has(node.row.id)) storeFiles.warn('noAddress', node.path);
  }

  const stamp = store.now();
  const index: ArchiveIndex = {
    melbis: { format: 1, version: VERSIONS[store.version], build: store.version, domain: store.name, stamp },
    tree: treeUnder(
      '',
      registry,
      groupBy(nodes, (node) => node.parentKey),
    ),
    files,
  };
  return {
    name: `melbis-tools-${stamp.slice(0, 10)}.zip`,
    content: await zip([[INDEX_FILE, Buffer.from(JSON.stringify(index))], ...contents]),
    index,
    warnings: storeFiles.warnings,
  };
}
