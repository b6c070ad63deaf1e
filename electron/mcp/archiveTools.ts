import { z } from 'zod';
import type { ArchiveSource } from '../../shared/api/archive.ts';
import { type Difference, describeWarning } from '../../shared/archive/archive.ts';
import { addressOf } from '../../shared/registry/registry.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import type { CallContext } from '../client/agentCall.ts';
import { exportToFile, readLocalArchive } from '../client/localArchive.ts';
import { localPath } from '../client/sources.ts';
import { type StoreTool, storeTool, success } from './mcpTool.ts';
import { fitPage, nextPage } from './memoryTexts.ts';
import { waitsForReview } from './proposalTools.ts';

const PAGE_ROWS = 100;
const COLUMNS = ['id', 'kind', 'change', 'unit', 'name', 'differs'];

const archive = z
  .string({ error: 'archive is required - the path of a zip or a folder, or "shipped".' })
  .describe('Path of a zip or folder, or "shipped" for the tools that Toolroom ships');

async function sourceOf({ disk }: CallContext, path: string): Promise<ArchiveSource> {
  return path === 'shipped' ? path : readLocalArchive(localPath(disk, path));
}

function rowOf({ id, kind, change, unit, path, command, field, file, values }: Difference): unknown[] {
  const name = file ?? ([command, field].filter(Boolean).join(' ') || path);
  return [id, kind, change, addressOf(unit), name, change === 'change' ? values.map(({ property }) => property) : []];
}

export const archiveTools: readonly StoreTool[] = [
  storeTool({
    name: 'tool_export',
    description: 'Writes the tools and their modules into a zip archive.',
    input: z.strictObject({
      // An agent must not be talked into replacing a file of another kind.
      output: z
        .string()
        .regex(/\.zip$/i, 'output is the path of a file that ends in .zip.')
        .optional(),
    }),
    rights: ['exportTools'],
    effect: 'writesFile',
    needsDisk: true,
    async run({ client, disk }, { output }) {
      const place = { output: output && localPath(disk, output), folder: disk?.baseFolder };
      const { index, ...written } = await exportToFile(client, place);
      const tools = index.files.filter(({ name }) => name.startsWith('tools/')).length;
      return success({ ...written, index: { melbis: index.melbis }, tools, files: index.files.length });
    },
  }),
  storeTool({
    name: 'tool_compare',
    description:
      'Lists how an archive differs; change is what tool_transfer would do to the store. With id, shows both sides of one difference.',
    input: z.strictObject({
      archive,
      unit: z.string().optional(),
      id: z.string().optional(),
      offset: z.number().nonnegative().optional(),
    }),
    rights: ['compareArchives'],
    effect: 'reads',
    needsDisk: true,
    async run(context, { archive: path, unit, id, offset = 0 }) {
      const compared = await context.client.call('archive.compare', { source: await sourceOf(context, path) });
      if (id !== undefined) {
        const difference = compared.differences.find((one) => one.id === id);
        if (difference) return success(difference);
        throw new Refusal('not_found', 'No difference has that id now - call tool_compare without id to list them.');
      }
      const found = compared.differences.filter((one) => !unit || addressOf(one.unit) === addressOf(unit));
      const differences = fitPage({ columns: COLUMNS, rows: found.slice(offset, offset + PAGE_ROWS).map(rowOf) });
      const warnings = compared.warnings.length > 0 ? compared.warnings.map(describeWarning) : undefined;
      const page = { total: found.length, partial: compared.partial || undefined, offset, differences, warnings };
      return success(page, nextPage(page, differences));
    },
  }),
  storeTool({
    name: 'tool_transfer',
    description: 'Proposes named differences of tool_compare, for a person to publish.',
    input: z.strictObject({
      archive,
      ids: z.array(z.string(), { error: 'ids is required - a list of ids from tool_compare.' }).min(1),
    }),
    rights: ['saveRegistry', 'saveModules'],
    effect: 'writes',
    needsDisk: true,
    async run(context, { archive: path, ids }) {
      const request = { source: await sourceOf(context, path), differences: ids };
      return success(waitsForReview(await context.client.call('proposals.transfer', request)));
    },
  }),
];
