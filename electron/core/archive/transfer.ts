import { requireRight } from '../../../shared/access/rights.ts';
import type { Input, Output } from '../../../shared/api/index.ts';
import { type ChangeSet, diffRegistry, type FileChange } from '../../../shared/registry/changeSet.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { withDescendants } from '../../../shared/registry/registryEdits.ts';
import { withLineEndsOf } from '../../../shared/units/unitText.ts';
import { decodeText } from '../../../shared/util/decodeText.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { WithPhp } from '../php/pool.ts';
import { saveChangeSet } from '../registry/saveChangeSet.ts';
import type { Context } from '../store/context.ts';
import type { Store } from '../store/store.ts';
import { readUnitContent } from '../unitFiles/unitFiles.ts';
import { compare } from './compare.ts';
import { registryAfter } from './planRows.ts';
import { say } from './wordings.ts';
import { requireWorkingCode } from './workingCode.ts';

/** A store may hold these, so its export may. They cannot be corrected in an archive, and the editor and Check mark them. */
export const MARKED_FAULTS = [
  'noName',
  'commandName',
  'fieldName',
  'unknownType',
  'badDefault',
  'secondFiles',
] as const;

/** A file that the store has keeps its own line ends. */
async function fileChange(store: Store, name: string, bytes: Uint8Array | undefined): Promise<FileChange> {
  const before = await readUnitContent(store, name);
  if (!bytes) return { name, before, after: null };
  const text = decodeText(bytes, `The archive's units/${name}`);
  return { name, before, after: before === null ? text : withLineEndsOf(before, text) };
}

/** The change set that the named differences come to, with the registry before it and after. */
export async function planTransfer(
  context: Context<WithPhp>,
  { source, differences }: Omit<Input<'archive.transfer'>, 'summary'>,
): Promise<ChangeSet & { before: Registry; after: Registry }> {
  const { store, actor } = context;
  const { archive, registry, items, found } = await compare(store, source);
  const chosen = [...new Set(differences)].map((id) => {
    const difference = found.get(id);
    if (difference) return difference;
    throw new Refusal('conflict', say.noDifference(id));
  });
  const chosenFiles = chosen.filter(({ kind }) => kind === 'file');
  if (chosenFiles.length > 0) requireRight(actor, 'saveModules');

  const chosenRows = chosen.filter(({ kind }) => kind !== 'file');
  const after = registryAfter(registry, items, chosenRows);
  const rows = withDescendants(after, diffRegistry(registry, after));
  const files: FileChange[] = [];
  for (const { key } of chosenFiles) files.push(await fileChange(store, key, archive.units.get(key)));
  const allFiles = [...found.values()].filter(({ kind }) => kind === 'file');
  await requireWorkingCode(context, files, archive.units, files.length === allFiles.length);
  return { rows, files, before: registry, after };
}

/** Applies the named differences as one change set, or none of them. */
export async function transfer(
  context: Context<WithPhp>,
  { summary, ...request }: Required<Input<'archive.transfer'>>,
): Promise<Output<'archive.transfer'>> {
  const { store, actor } = context;
  const { rows, files } = await planTransfer(context, request);
  context.signal?.throwIfAborted();
  const { id, newIds, written, ...rest } = await saveChangeSet(store, actor, {
    summary,
    rows,
    files,
    tolerated: MARKED_FAULTS,
  });
  return { ...rest, changeSetId: id, transferred: new Set(request.differences).size };
}
