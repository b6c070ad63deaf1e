import { createHash } from 'node:crypto';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import type { ArchiveSource } from '../../shared/api/archive.ts';
import type { Difference } from '../../shared/archive/archive.ts';
import type { TestStore } from './testStore.ts';

export async function exportOf(shop: TestStore) {
  return (await shop.owner.call('archive.export', {})).content;
}

export function textsOf(archive: Uint8Array) {
  return Object.fromEntries(Object.entries(unzipSync(archive)).map(([path, bytes]) => [path, strFromU8(bytes)]));
}

export function zipOf(texts: Record<string, string>) {
  return zipSync(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)])));
}

/** The archive with these files replaced, and sums that match them. */
export function withFiles(archive: Uint8Array, changed: Record<string, string>) {
  const { 'index.json': index = '', ...files } = { ...textsOf(archive), ...changed } as Record<string, string>;
  const sums = Object.entries(files).map(([name, text]) => ({
    name,
    md5: createHash('md5').update(text).digest('hex'),
  }));
  return zipOf({ ...files, 'index.json': JSON.stringify({ ...JSON.parse(index), files: sums }) });
}

/** An archive but for where and when it was made. */
export function contentOf(archive: Uint8Array) {
  const texts = textsOf(archive);
  return { ...texts, 'index.json': { ...JSON.parse(texts['index.json'] as string), melbis: null } };
}

export async function differencesOf(shop: TestStore, source: ArchiveSource) {
  return (await shop.owner.call('archive.compare', { source })).differences;
}

export function inBrief({ change, kind, unit, path, command, field, file }: Difference) {
  return [change, kind, file ?? (unit || path), command, field].filter(Boolean).join(' ');
}

export async function transferWhere(shop: TestStore, source: ArchiveSource, isChosen = (_: Difference) => true) {
  const differences = (await differencesOf(shop, source)).filter(isChosen).map(({ id }) => id);
  return differences.length === 0 ? null : shop.owner.call('archive.transfer', { source, differences });
}
