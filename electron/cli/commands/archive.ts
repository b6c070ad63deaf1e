import type { Command } from 'commander';
import { type Difference, describeWarning } from '../../../shared/archive/archive.ts';
import { withClient } from './connect.ts';
import { lineOf } from './terminal.ts';

const SIDES = { add: 'only in the archive', remove: 'only in the store', change: 'differs' } as const;

function describeDifference({ kind, change, unit, path, command, field, file, values }: Difference): string {
  const name = file ? `units/${file}` : [unit || path || 'the catalog', command, field].filter(Boolean).join(' ');
  const properties = change === 'change' && kind !== 'order' ? values.map(({ property }) => property).join(', ') : '';
  return lineOf(`${kind.padEnd(8)}${name}: ${SIDES[change]}${properties && ` in ${properties}`}`);
}

export function addArchiveCommands(program: Command): void {
  program
    .command('export')
    .description('write the tools and their modules into a zip archive, and print its path')
    .option('--output <file>', "where to write it (default: here, or the work folder if here is the store's)")
    .option('--json', 'print {file, bytes, index}')
    .action(({ output, json }: { output?: string; json?: boolean }, command: Command) =>
      withClient(command, async (client, signal) => {
        const { exportToFile } = await import('../../client/localArchive.ts');
        const written = await exportToFile(client, { output, folder: process.cwd() }, { signal });
        for (const warning of written.warnings ?? []) console.error(lineOf(warning));
        console.log(json ? JSON.stringify(written) : written.file);
      }),
    );

  program
    .command('compare')
    .description('list what differs between the store and an archive; exit 1 if anything does')
    .argument('[archive]', 'a zip written by an export')
    .option('--shipped', 'compare with the tools that Toolroom ships')
    .option('--json', 'print {differences: [{kind, unit, ...}]}')
    .action(async (path: string | undefined, options: { shipped?: boolean; json?: boolean }, command: Command) => {
      if ((path === undefined) !== Boolean(options.shipped)) command.error('error: name an archive, or say --shipped');
      const { readLocalArchive } = await import('../../client/localArchive.ts');
      const source = path === undefined ? 'shipped' : await readLocalArchive(path);
      await withClient(command, async (client, signal) => {
        const { differences, warnings } = await client.call('archive.compare', { source }, { signal });
        for (const warning of warnings) console.error(lineOf(describeWarning(warning)));
        if (options.json) console.log(JSON.stringify({ differences }));
        else console.log(differences.map(describeDifference).join('\n') || 'No differences.');
        if (differences.length > 0) process.exitCode = 1;
      });
    });
}
