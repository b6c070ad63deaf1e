import { isDeepStrictEqual } from 'node:util';
import type { ArchiveSource } from '../../../shared/api/archive.ts';
import type { Comparison, Difference } from '../../../shared/archive/archive.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { readRegistry } from '../registry/readRegistry.ts';
import type { Store } from '../store/store.ts';
import { compareItems, type Finding } from './compareItems.ts';
import { md5Of } from './format.ts';
import { type Items, itemsOf } from './items.ts';
import { type Archive, readArchive } from './readArchive.ts';
import { looseText, StoreFiles } from './storeFiles.ts';

/** A comparison with all that a transfer needs of it. */
export type Compared = Comparison & {
  archive: Archive;
  registry: Registry;
  items: { store: Items; archive: Items };
  /** By the id of their difference. */
  findings: Map<string, Finding>;
};

/** Byte for byte, since two files in another encoding may read the same as UTF-8. A BOM and CRLF do not count. */
function isSameFile(name: string, one: Uint8Array, other: Uint8Array): boolean {
  const plain = (bytes: Uint8Array): string =>
    withPlainLineEnds(Buffer.from(bytes).toString('latin1')).replace(/^\xEF\xBB\xBF/, '');
  if (plain(one) === plain(other)) return true;
  try {
    return name.endsWith('.json') && isDeepStrictEqual(JSON.parse(looseText(one)), JSON.parse(looseText(other)));
  } catch {
    return false;
  }
}

function compareFiles(storeFiles: StoreFiles, units: Archive['units'], items: Compared['items']): Finding[] {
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

function countGrants(findings: readonly Finding[], registry: Registry, items: Items): void {
  const grantsOf = groupBy(registry.grants, (grant) => grant.commandId);
  const commandsOf = groupBy(registry.commands, (command) => command.toolId);
  for (const finding of findings) {
    const row = items.get(finding.key)?.row;
    if (!row || finding.change !== 'remove' || finding.kind === 'field' || finding.kind === 'file') continue;
    const commands = finding.kind === 'command' ? [row] : (commandsOf.get(row.id) ?? []);
    finding.grants = commands.reduce((sum, { id }) => sum + (grantsOf.get(id)?.length ?? 0), 0);
  }
}

/** The catalog's own differences first, then each module's together. */
function inReadingOrder(one: Finding, other: Finding): number {
  const sortKey = ({ unit, file = '', command = '' }: Finding): string => `${unit.toLowerCase()} ${file} ${command}`;
  const [first, second] = [sortKey(one), sortKey(other)];
  return first < second ? -1 : Number(first > second);
}

export async function compare(store: Store, source: ArchiveSource): Promise<Compared> {
  const archive = await readArchive(source);
  const registry = await readRegistry(store);
  const items = { store: itemsOf(registry), archive: itemsOf(archive.registry) };

  // Only files behind the store's tools or in the archive: the storefront's modules are no difference.
  const storeFiles = new StoreFiles(store);
  for (const item of items.store.values()) if (item.kind === 'tool') await storeFiles.gather(item.unit);
  for (const name of archive.units.keys()) await storeFiles.read(name);

  const findings = [...compareItems(items.store, items.archive), ...compareFiles(storeFiles, archive.units, items)];
  countGrants(findings, registry, items.store);
  const idOf = ({ kind, key, values, texts }: Finding): string =>
    md5Of(JSON.stringify([kind, key, values, texts])).slice(0, 12);
  const byId = new Map(findings.sort(inReadingOrder).map((finding) => [idOf(finding), finding]));
  const differences = [...byId].map(([id, { key, ...rest }]): Difference => ({ id, ...rest }));
  const notes = storeFiles.warnings.filter(({ code }) => code === 'folderCopy' || code === 'outsideUnits');
  return {
    origin: archive.origin,
    differences,
    warnings: [...notes, ...archive.warnings],
    archive,
    registry,
    items,
    findings: byId,
  };
}
