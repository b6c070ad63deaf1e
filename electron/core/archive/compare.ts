import { isDeepStrictEqual } from 'node:util';
import { trimEnd } from 'es-toolkit';
import type { ArchiveSource } from '../../../shared/api/archive.ts';
import type { Comparison, Difference } from '../../../shared/archive/archive.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { loadOrder, manifestNameOf, moduleNameOf } from '../../../shared/units/manifest.ts';
import { withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { paced } from '../../base/paced.ts';
import { readRegistry } from '../registry/readRegistry.ts';
import type { Store } from '../store/store.ts';
import { looseText } from '../unitFiles/unitFiles.ts';
import { compareItems, type KeyedDifference } from './compareItems.ts';
import { describeTool, md5Of } from './format.ts';
import { type Items, itemsOf, nodeItemsOf, toolNamed } from './items.ts';
import { type Archive, readArchive } from './readArchive.ts';
import { includesIn, StoreFiles } from './storeFiles.ts';
import { say } from './wordings.ts';

/** A comparison with all that a transfer needs of it. */
export type Compared = Comparison & {
  archive: Archive;
  registry: Registry;
  items: { store: Items; archive: Items };
  /** By the id of their difference. */
  found: Map<string, KeyedDifference>;
};

/** Byte for byte, since two files in another encoding may read the same as UTF-8. A BOM and line ends do not count. */
function isSameFile(name: string, one: Uint8Array, other: Uint8Array): boolean {
  if (Buffer.compare(one, other) === 0) return true;
  const plain = (bytes: Uint8Array): string =>
    trimEnd(withPlainLineEnds(Buffer.from(bytes).toString('latin1')), '\n').replace(/^\xEF\xBB\xBF/, '');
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
    const unit = moduleNameOf(file);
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
  for (const { kind, key, unit } of items.store.values()) {
    if (kind !== 'tool') continue;
    if (!archive.partial) await storeFiles.gather(unit);
    // A library that a partial set lacks may serve the other tools.
    else if (items.archive.has(key)) for (const name of [unit, manifestNameOf(unit)]) await storeFiles.read(name);
  }
  for (const name of archive.units.keys()) await storeFiles.read(name);

  const isLeftOut = ({ kind, change }: KeyedDifference): boolean =>
    archive.partial && change === 'remove' && (kind === 'tool' || kind === 'folder');
  const found = [
    ...(await compareItems(items.store, items.archive)).filter((difference) => !isLeftOut(difference)),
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
    partial: archive.partial,
    differences,
    warnings: [...notes, ...archive.warnings],
    archive,
    registry,
    items,
    found: byId,
  };
}

/** The differences of these tools of the archive, and of the libraries that they include there. */
export function differencesOfTools({ archive, items, differences }: Compared, units: readonly string[]): Difference[] {
  const includesOf = (name: string): string[] =>
    includesIn(looseText(archive.units.get(manifestNameOf(name)) ?? new Uint8Array())) ?? [];
  const modules = units.flatMap((unit) => {
    const tool = toolNamed(items.archive, unit);
    if (!tool) throw new Refusal('not_found', say.notInArchive(unit));
    return loadOrder(tool.unit, includesOf);
  });
  const wanted = new Set(modules.map((module) => module.toLowerCase()));
  return differences.filter(({ unit }) => wanted.has(unit.toLowerCase()));
}
