import { isDeepStrictEqual } from 'node:util';
import type { ArchiveSource } from '../../../shared/api/archive.ts';
import type { Comparison, Difference } from '../../../shared/archive/archive.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { paced } from '../../base/paced.ts';
import { readRegistry } from '../registry/readRegistry.ts';
import type { Store } from '../store/store.ts';
import { looseText } from '../unitFiles/unitFiles.ts';
import { compareItems, type KeyedDifference } from './compareItems.ts';
import { describeTool, md5Of } from './format.ts';
import { type Items, itemsOf, nodeItemsOf } from './items.ts';
import { type Archive, readArchive } from './readArchive.ts';
import { StoreFiles } from './storeFiles.ts';

/** A comparison with all that a transfer needs of it. */
export type Compared = Comparison & {
  archive: Archive;
  registry: Registry;
  items: { store: Items; archive: Items };
  /** By the id of their difference. */
  found: Map<string, KeyedDifference>;
};

/** Byte for byte, since two files in another encoding may read the same as UTF-8. A BOM and CRLF do not count. */
function isSameFile(name: string, one: Uint8Array, other: Uint8Array): boolean {
  if (Buffer.compare(one, other) === 0) return true;
  const plain = (bytes: Uint8Array): string =>
    withPlainLineEnds(Buffer.from(bytes).toString('latin1')).replace(/^\xEF\xBB\xBF/, '');
  if (plain(one) === plain(other)) return true;
  try {
    return name.endsWith('.json') && isDeepStrictEqual(JSON.parse(looseText(one)), JSON.parse(looseText(other)));
  } catch {
    return false;
  }
}

function compareFiles(storeFiles: StoreFiles, units: Archive['units'], items: Compared['items']): KeyedDifference[] {
  const textOf = (bytes: Uint8Array | null | undefined): string | null =>
    bytes ? withPlainLineEnds(looseText(bytes)) : null;
  return [...storeFiles.bytes].flatMap(([file, own]) => {
    const other = units.get(file);
    if (own && other ? isSameFile(file, own, other) : !own && !other) return [];
    const change = own && other ? 'change' : own ? 'remove' : 'add';
    const texts = { store: textOf(own), archive: textOf(other) };
    const unit = file.replace(/json$/, 'php');
    const path = (items.store.get(unit.toLowerCase()) ?? items.archive.get(unit.toLowerCase()))?.path ?? '';
    return [{ key: file, kind: 'file', change, unit, path, file, values: [], texts }];
  });
}

function countGrants(found: readonly KeyedDifference[], registry: Registry, items: Items): void {
  const grantsOf = groupBy(registry.grants, (grant) => grant.commandId);
  const commandsOf = groupBy(registry.commands, (command) => command.toolId);
  for (const difference of found) {
    const row = items.get(difference.key)?.row;
    if (!row || difference.change !== 'remove' || difference.kind === 'field' || difference.kind === 'file') continue;
    const commands = difference.kind === 'command' ? [row] : (commandsOf.get(row.id) ?? []);
    difference.grants = commands.reduce((sum, { id }) => sum + (grantsOf.get(id)?.length ?? 0), 0);
  }
}

/** The catalog's own differences first, then each module's together. */
function inReadingOrder(one: KeyedDifference, other: KeyedDifference): number {
  const sortKey = ({ unit, file = '', command = '' }: KeyedDifference): string =>
    `${unit.toLowerCase()} ${file} ${command}`;
  const [first, second] = [sortKey(one), sortKey(other)];
  return first < second ? -1 : Number(first > second);
}

export async function compare(store: Store, source: ArchiveSource): Promise<Compared> {
  const registry = await readRegistry(store);
  // Most tools are as they were exported, and need no comparing row by row.
  const nodes = await nodeItemsOf(registry);
  const sameTools = new Set<number>();
  const archive = await readArchive(source, (unit, toolFile) => {
    const own = nodes.get(unit.toLowerCase());
    const isSame = own?.kind === 'tool' && describeTool(registry, own.row).equals(toolFile);
    if (isSame) sameTools.add(own.row.id);
    return isSame;
  });
  const commands = registry.commands.filter(({ toolId }) => !sameTools.has(toolId));
  const items = { store: await itemsOf({ ...registry, commands }), archive: await itemsOf(archive.registry) };

  // Only files behind the store's tools or in the archive: the storefront's modules are no difference.
  const storeFiles = new StoreFiles(store);
  for (const item of items.store.values()) if (item.kind === 'tool') await storeFiles.gather(item.unit);
  for (const name of archive.units.keys()) await storeFiles.read(name);

  const found = [
    ...(await compareItems(items.store, items.archive)),
    ...compareFiles(storeFiles, archive.units, items),
  ];
  countGrants(found, registry, items.store);
  const byId = new Map<string, KeyedDifference>();
  for await (const difference of paced(found.sort(inReadingOrder))) {
    const { kind, key, values, texts } = difference;
    byId.set(md5Of(JSON.stringify([kind, key, values, texts])).slice(0, 12), difference);
  }
  const differences = [...byId].map(([id, { key, ...rest }]): Difference => ({ id, ...rest }));
  const notes = storeFiles.warnings.filter(({ code }) => code === 'folderCopy' || code === 'outsideUnits');
  return {
    origin: archive.origin,
    differences,
    warnings: [...notes, ...archive.warnings],
    archive,
    registry,
    items,
    found: byId,
  };
}
