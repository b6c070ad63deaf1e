import { basename, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { ArchiveSource } from '../../../shared/api/archive.ts';
import { type Difference, describeWarning } from '../../../shared/archive/archive.ts';
import type { Client } from '../../client/client.ts';
import { withClient } from './connect.ts';
import { lineOf } from './terminal.ts';

type Options = { output?: string; dir?: string; unit?: string[]; shipped?: boolean; delete?: boolean; json?: boolean };

type Verbs = Record<Difference['change'], string>;

const DONE: Verbs = { add: 'added', remove: 'removed', change: 'changed' };

function sidesOf(source: ArchiveSource): Verbs {
  const other = typeof source === 'object' && 'files' in source ? 'folder' : 'archive';
  return { add: `only in the ${other}`, remove: 'only in the store', change: 'differs' };
}

function describeDifference(
  { kind, change, unit, path, command, field, file, values }: Difference,
  words: Verbs,
): string {
  const name = file ? `units/${file}` : [unit || path || 'the catalog', command, field].filter(Boolean).join(' ');
  const properties = change === 'change' && kind !== 'order' ? values.map(({ property }) => property).join(', ') : '';
  return lineOf(`${kind.padEnd(8)}${name}: ${words[change]}${properties && ` in ${properties}`}`);
}

function printDifferences(differences: readonly Difference[], words: Verbs): void {
  console.log(differences.map((one) => describeDifference(one, words)).join('\n') || 'No differences.');
}

function unitOption(): Option {
  return new Option('--unit <unit>', 'only this tool, with its libraries; may be repeated').argParser(
    (unit, earlier: string[] = []) => [...earlier, unit],
  );
}

async function readSource(path: string): Promise<ArchiveSource> {
  return (await import('../../client/localArchive.ts')).readLocalArchive(path);
}

async function compare(
  client: Client,
  source: ArchiveSource,
  { unit: units }: Options,
  signal: AbortSignal,
): Promise<{ differences: Difference[]; partial: boolean }> {
  const { differences, partial, warnings } = await client.call('archive.compare', { source, units }, { signal });
  for (const warning of warnings) console.error(lineOf(describeWarning(warning)));
  if (partial) console.error("This is a partial set. The store's other tools are not compared.");
  return { differences, partial };
}

/** Leaves out the removal of tools, and then of folders and files too, since those tools may need them. */
function keepingOwnTools(differences: Difference[]): Difference[] {
  const kept = differences.filter(({ kind, change }) => kind === 'tool' && change === 'remove');
  if (kept.length === 0) return differences;
  const names = kept.map(({ unit, path }) => unit || path).join(', ');
  console.error(lineOf(`Only the store has ${names}, which will stay. Say --delete to delete such tools.`));
  return differences.filter(({ kind, change }) => change !== 'remove' || kind === 'command' || kind === 'field');
}

export function addArchiveCommands(program: Command): void {
  program
    .command('export')
    .description('write the tools and their modules into a zip archive or a folder, and print its path')
    .option('--output <file>', "where to write the zip (default: here, or the work folder if here is the store's)")
    .addOption(new Option('--dir <dir>', 'write a folder for git instead').conflicts('output'))
    .addOption(unitOption())
    .option('--json', 'print {file, bytes, index}, or {folder, tools, partial, written, removed, warnings}')
    .action(({ output, dir, unit: units, json }: Options, command: Command) => {
      if (dir === '') command.error('error: --dir needs a folder');
      return withClient(command, async (client, signal) => {
        const { exportToFile, exportToFolder } = await import('../../client/localArchive.ts');
        if (dir === undefined) {
          const written = await exportToFile(client, { output, units, folder: process.cwd() }, { signal });
          for (const warning of written.warnings ?? []) console.error(lineOf(warning));
          return console.log(json ? JSON.stringify(written) : written.file);
        }
        const written = await exportToFolder(client, { folder: dir, units }, { signal });
        const warnings = written.warnings.map(describeWarning);
        for (const line of [...written.removed.map((path) => `Removed ${path}.`), ...warnings])
          console.error(lineOf(line));
        console.log(json ? JSON.stringify({ ...written, warnings }) : written.folder);
      });
    });

  program
    .command('compare')
    .description('list what differs between the store and an archive or a folder; exit 1 if anything does')
    .argument('[archive]', 'a zip or a folder written by an export')
    .option('--shipped', 'compare with the tools that Toolroom ships')
    .addOption(unitOption())
    .option('--json', 'print {differences: [{kind, unit, ...}]}')
    .action(async (path: string | undefined, options: Options, command: Command) => {
      if ((path === undefined) !== Boolean(options.shipped))
        command.error('error: name an archive or a folder, or say --shipped');
      const source = path === undefined ? 'shipped' : await readSource(path);
      await withClient(command, async (client, signal) => {
        const { differences, partial } = await compare(client, source, options, signal);
        if (options.json) console.log(JSON.stringify({ differences, ...(partial && { partial }) }));
        else printDifferences(differences, sidesOf(source));
        if (differences.length > 0) process.exitCode = 1;
      });
    });

  program
    .command('transfer')
    .description('apply what compare lists, as one save that History can revert')
    .argument('<archive>', 'a zip or a folder written by an export')
    .addOption(unitOption())
    .option('--delete', 'also delete the tools that only the store has, with their grants')
    .option('--json', 'print {changeSetId, differences}')
    .action(async (path: string, options: Options, command: Command) => {
      const source = await readSource(path);
      await withClient(command, async (client, signal) => {
        const { differences: all } = await compare(client, source, options, signal);
        const differences = options.delete ? all : keepingOwnTools(all);
        const ids = differences.map(({ id }) => id);
        const request = { source, differences: ids, summary: `Transfer from ${basename(resolve(path))}` };
        const done = ids.length > 0 ? await client.call('archive.transfer', request, { signal }) : undefined;
        if (options.json) console.log(JSON.stringify({ changeSetId: done?.changeSetId ?? null, differences }));
        else printDifferences(differences, DONE);
        if (differences.some(({ kind, change }) => change === 'add' && (kind === 'tool' || kind === 'command')))
          console.error('To grant the added commands, run "toolroom open" and go to Access.');
        if (done?.afterWriteError) console.error(lineOf(done.afterWriteError));
      });
    });
}
