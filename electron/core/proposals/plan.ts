import { z } from 'zod';
import type { ProposalRequest } from '../../../shared/api/proposals.ts';
import { unitFileOf } from '../../../shared/call/admission.ts';
import { type ChangeSet, diffRegistry, type FileChange, NOT_UTF8 } from '../../../shared/registry/changeSet.ts';
import { type CatalogNode, isTool, type Registry, UNIT_FILE } from '../../../shared/registry/registry.ts';
import { withDescendants } from '../../../shared/registry/registryEdits.ts';
import { editManifest } from '../../../shared/units/editManifest.ts';
import { isLibrary, manifestNameOf } from '../../../shared/units/manifest.ts';
import { withLineEndsOf } from '../../../shared/units/unitText.ts';
import { refuse } from '../../../shared/util/refusal.ts';
import { compareItems } from '../archive/compareItems.ts';
import { commandSchema, fieldSchema } from '../archive/format.ts';
import { itemsOf } from '../archive/items.ts';
import { registryAfter } from '../archive/planRows.ts';
import { readRegistry } from '../registry/readRegistry.ts';
import type { Store } from '../store/store.ts';
import { readUnitContent, requireUnitSize } from '../unitFiles/unitFiles.ts';

/** A change set, with the registry before it and after. */
export type Plan = ChangeSet & { before: Registry; after: Registry };

// A key that was dropped in silence, such as `description`, would erase what the tool has under the right one.
const proposedCommand = z.strictObject({
  ...commandSchema.shape,
  params: z.array(z.strictObject(fieldSchema.shape)).default([]),
});

function signatureOf(tool: CatalogNode, given: readonly unknown[]): Pick<Registry, 'commands' | 'fields'> {
  const rows: Pick<Registry, 'commands' | 'fields'> = { commands: [], fields: [] };
  let lastId = -1;
  for (const [pos, entry] of given.entries()) {
    const { data, error } = proposedCommand.safeParse(entry);
    if (!data)
      refuse(
        `${[`Command ${pos + 1}`, ...(error.issues[0]?.path ?? [])].join(', ')}: ${error.issues[0]?.message}. tool_propose with no arguments shows the form`,
      );
    const { params, ...command } = data;
    const commandId = --lastId;
    rows.commands.push({ ...command, id: commandId, toolId: tool.id, pos });
    for (const [place, field] of params.entries()) rows.fields.push({ ...field, id: --lastId, commandId, pos: place });
  }
  return rows;
}

async function filesOf(
  store: Store,
  unit: string,
  isNew: boolean,
  { php, includes }: ProposalRequest,
): Promise<FileChange[]> {
  const manifestName = manifestNameOf(unit);
  const [code, manifest] = await Promise.all([readUnitContent(store, unit), readUnitContent(store, manifestName)]);
  if (isNew && code !== null)
    refuse(`units/${unit} exists and is no tool, so it may be the storefront's. Choose another unit`);
  if ([code, manifest].some((text) => text?.startsWith(NOT_UTF8)))
    refuse(`units/${unit} is not UTF-8. A developer must change it`);
  if (php !== undefined) requireUnitSize(unit, Buffer.byteLength(php));
  if (php !== undefined && php !== code && !/^\uFEFF?\s*<\?php/i.test(php))
    refuse('php is the whole file, so it begins with <?php and has no Markdown fence');
  const libraries = includes?.map((name) => unitFileOf(name.replace(/^units\//, '')));
  const odd = libraries?.find((name) => !UNIT_FILE.test(name));
  if (odd) refuse(`includes takes the libraries' file names, and [${odd}] is none`);
  const files = [
    { name: unit, before: code, after: php === undefined ? code : code === null ? php : withLineEndsOf(code, php) },
    {
      name: manifestName,
      before: manifest,
      after: libraries || manifest === null ? editManifest(manifest, manifestName, { includes: libraries }) : manifest,
    },
  ];
  return files.filter(({ before, after }) => before !== after);
}

/** What must change for one tool to be as proposed. Commands that keep their names keep their grants and guards. */
export async function planProposal(store: Store, request: ProposalRequest): Promise<Plan & { tool: CatalogNode }> {
  const before = await readRegistry(store);
  const named = unitFileOf(request.unit);
  const known = before.nodes.find((node) => isTool(node) && node.unit.toLowerCase() === named);
  const unit = known?.unit ?? named;
  if (!UNIT_FILE.test(unit) || isLibrary(unit))
    refuse('unit is the address of a tool in Latin letters, such as ACME_AGENT_STOCK. Libraries cannot be proposed');
  const { name = known?.name, descr = known?.descr, commands, php } = request;
  if (name === undefined || descr === undefined || (!known && (!commands || php === undefined)))
    refuse(`There is no tool ${request.unit} yet, so give name, descr, commands and php`);
  const last = before.nodes.findLast(({ parentId }) => parentId === 0);
  const tool = {
    ...(known ?? { id: -1, parentId: 0, pos: (last?.pos ?? -1) + 1, folder: false, unit }),
    name: name.trim(),
    descr,
  };
  const own = { ...before, commands: before.commands.filter(({ toolId }) => toolId === tool.id) };
  const nodes = known ? before.nodes.map((node) => (node === known ? tool : node)) : [...before.nodes, tool];
  const sides = {
    store: await itemsOf(own),
    archive: await itemsOf({ ...own, nodes, ...(commands && signatureOf(tool, commands)) }),
  };
  const after = registryAfter(before, sides, await compareItems(sides.store, sides.archive));
  const rows = withDescendants(after, diffRegistry(before, after));
  return { before, after, tool, rows, files: await filesOf(store, unit, !known, request) };
}
