import { isUtf8 } from 'node:buffer';
import type { Stats } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Actor } from '../../../shared/access/rights.ts';
import { NOT_UTF8 } from '../../../shared/registry/changeSet.ts';
import { UNIT_BYTES, UNIT_OR_MANIFEST } from '../../../shared/units/unitText.ts';
import { decodeText } from '../../../shared/util/decodeText.ts';
import { inMegabytes } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { whenFileIsFree, writeWhole } from '../../base/writeWhole.ts';
import { errorCode, isUnkeepable } from '../database/databaseErrors.ts';
import { wideCharacterIn } from '../schema/schema.ts';
import { requireLiveFolder, type Store } from '../store/store.ts';
import { addVersion, hasVersionWith, removeVersion } from './unitVersions.ts';
import { say } from './wordings.ts';

function pathOf(store: Store, name: string): string {
  if (UNIT_OR_MANIFEST.test(name)) return join(store.unitsFolder, name);
  throw new Refusal('invalid', say.badUnitName(name));
}

export function requireUnitSize(name: string, bytes: number): void {
  if (bytes <= UNIT_BYTES) return;
  throw new Refusal('too_large', say.unitTooLarge(name, inMegabytes(UNIT_BYTES)));
}

function nullIfAbsent(error: unknown): null {
  if (errorCode(error) === 'ENOENT') return null;
  throw error;
}

/** The names of the modules and manifests in `units/`, sorted. */
export async function listUnitFiles(store: Store): Promise<string[]> {
  const names = (await readdir(store.unitsFolder).catch(nullIfAbsent)) ?? [];
  return names.filter((name) => UNIT_OR_MANIFEST.test(name)).sort();
}

export async function statUnitFile(store: Store, name: string): Promise<Stats | null> {
  return stat(pathOf(store, name)).catch(nullIfAbsent);
}

export async function readUnitBytes(store: Store, name: string): Promise<Buffer | null> {
  requireUnitSize(name, (await statUnitFile(store, name))?.size ?? 0);
  return whenFileIsFree(() => readFile(pathOf(store, name))).catch(nullIfAbsent);
}

/** A module's or a manifest's text, without a BOM and with its own line ends. Null where there is no such file. */
export async function readUnitFile(store: Store, name: string): Promise<string | null> {
  const bytes = await readUnitBytes(store, name);
  return bytes && decodeText(bytes, `units/${name}`);
}

export function hasOtherEncoding(bytes: Uint8Array): boolean {
  return !isUtf8(bytes) || bytes.includes(0);
}

/** For analysing and comparing only: PHP runs a module in any encoding, and its code reads the same in all of them. */
export function looseText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** As `readUnitFile`, but a file in another encoding comes marked with `NOT_UTF8`, so that it can be put back exactly. */
export async function readUnitContent(store: Store, name: string): Promise<string | null> {
  const bytes = await readUnitBytes(store, name);
  if (bytes && hasOtherEncoding(bytes)) return NOT_UTF8 + new TextDecoder('windows-1251').decode(bytes);
  return bytes && decodeText(bytes, `units/${name}`);
}

/** Writes what `readUnitContent` gave. The change set that does so is the way back from a file that is not UTF-8. */
export async function writeUnitContent(
  store: Store,
  actor: Pick<Actor, 'id'>,
  name: string,
  content: string | null,
): Promise<void> {
  if (!content?.startsWith(NOT_UTF8))
    return replaceText(store, actor, name, content, await readUnitContent(store, name));
  requireLiveFolder(store);
  const alphabet = new TextDecoder('windows-1251').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  await writeWhole(
    pathOf(store, name),
    Uint8Array.from(content.slice(1), (character) => alphabet.indexOf(character)),
  );
}

/** Keeps text that was put there by other means, dated when it was written. */
async function keepReplacedText(store: Store, name: string, text: string): Promise<void> {
  if (await hasVersionWith(store, name, text)) return;
  const writtenAt = Math.min((await statUnitFile(store, name))?.mtimeMs ?? Date.now(), Date.now());
  const version = { userId: null, time: store.now(new Date(writtenAt)), text };
  await addVersion(store, name, version).catch((error: unknown) => {
    if (!isUnkeepable(error)) throw error;
    // Refusing would leave no way to take the character out of the file.
    return addVersion(store, name, { ...version, text: [...text].map(escapeWide).join('') });
  });
}

function escapeWide(character: string): string {
  return wideCharacterIn(character) ? `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}` : character;
}

function explainUnkeepable(name: string, text: string, error: unknown): never {
  const wide = isUnkeepable(error) && wideCharacterIn(text);
  if (!wide) throw error;
  throw new Refusal(
    'invalid',
    say.unitHasWideCharacter(name, text.slice(0, wide.index).split('\n').length, wide[0], escapeWide(wide[0])),
  );
}

/**
 * Replaces a file with exactly this text in one step, keeping its mode and owner; null deletes it.
 * Versions are stored first, so that a file is never replaced without a way back.
 */
export async function writeUnitFile(
  store: Store,
  actor: Pick<Actor, 'id'>,
  name: string,
  text: string | null,
): Promise<void> {
  await replaceText(store, actor, name, text, await readUnitFile(store, name));
}

async function replaceText(
  store: Store,
  actor: Pick<Actor, 'id'>,
  name: string,
  text: string | null,
  replaced: string | null,
): Promise<void> {
  requireLiveFolder(store);
  requireUnitSize(name, Buffer.byteLength(text ?? ''));
  if (replaced === text) return;
  if (replaced !== null && !replaced.startsWith(NOT_UTF8)) await keepReplacedText(store, name, replaced);
  if (text === null) return whenFileIsFree(() => rm(pathOf(store, name), { force: true }));
  const versionId = await addVersion(store, name, { userId: actor.id, time: store.now(), text }).catch(
    (error: unknown) => explainUnkeepable(name, text, error),
  );
  try {
    await mkdir(store.unitsFolder, { recursive: true });
    await writeWhole(pathOf(store, name), text);
  } catch (error) {
    await removeVersion(store, versionId);
    throw error;
  }
}
