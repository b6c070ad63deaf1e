import type { Actor } from '../../../shared/access/rights.ts';
import type { FileEdit } from '../../../shared/api/units.ts';
import { manifestObject } from '../../../shared/units/manifest.ts';
import { withLineEndsOf, withPlainLineEnds } from '../../../shared/units/unitText.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { PhpPool, WithPhp } from '../php/pool.ts';
import { withSaveLock } from '../registry/recovery.ts';
import { requireLiveFolder, type Store } from '../store/store.ts';
import { readUnitFile, requireUnitSize, writeUnitFile } from '../unitFiles/unitFiles.ts';
import { analyse } from './analyse.ts';
import { say } from './wordings.ts';

function isManifest({ name }: FileEdit): boolean {
  return name.endsWith('.json');
}

async function requireSavable(php: PhpPool, edit: FileEdit): Promise<void> {
  const { name, text } = edit;
  requireUnitSize(name, Buffer.byteLength(text));
  if (text.includes('\0')) throw new Refusal('invalid', say.zeroByte(name));
  if (isManifest(edit)) manifestObject(text, name);
  const syntax = isManifest(edit) ? null : (await analyse(php, text)).syntax;
  if (!syntax) return;
  throw new Refusal('invalid', say.doesNotCompile(name, syntax.line, syntax.message));
}

async function textToWrite(store: Store, { name, text, base }: FileEdit): Promise<string> {
  const current = await readUnitFile(store, name);
  const matches = (other: string | null): boolean =>
    current === null || other === null ? current === other : withPlainLineEnds(current) === withPlainLineEnds(other);
  if (matches(base) || matches(text)) return withLineEndsOf(current, text);
  throw new Refusal('conflict', say.changedOnDisk(name));
}

/** Saves what a person edited: only code that compiles, only over the text they started from, with its line ends. */
export async function saveUnit(
  { store, php }: WithPhp,
  actor: Actor,
  files: readonly FileEdit[],
): Promise<Record<string, string>> {
  requireLiveFolder(store);
  // The manifest goes first, so that no call finds new code without its libraries.
  const edits = files
    .map((edit) => ({ ...edit, text: edit.text.replace(/^\uFEFF+/, '') }))
    .sort((one, other) => Number(isManifest(other)) - Number(isManifest(one)));
  for (const edit of edits) await requireSavable(php, edit);
  // An import or a revert writes modules too, and two saves must not both find a file unchanged.
  return withSaveLock(store, async () => {
    const texts = await Promise.all(edits.map(async (edit) => [edit.name, await textToWrite(store, edit)] as const));
    for (const [name, text] of texts) await writeUnitFile(store, actor, name, text);
    return Object.fromEntries(texts);
  });
}
