import type { Command } from 'commander';
import type { CallResult } from '../../../shared/savedCalls/run.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import { startPhpEarly, withClient } from './connect.ts';

function linesOf({ path, failures }: CallResult): string {
  return [`${failures.length === 0 ? 'pass' : 'FAIL'}  ${path}`, ...failures.map((line) => `      ${line}`)].join('\n');
}

export function addSavedCallCommands(program: Command): void {
  program
    .command('test')
    .description('rehearse saved calls and check their expectations')
    .argument('<dir>', 'a folder with *.call.json files')
    .option('--run', 'run the calls for real, so that they write to the store')
    .option('--json', 'print the results as JSON')
    .action(async (dir: string, options: { run?: boolean; json?: boolean }, command: Command) => {
      const { diskFolder } = await import('../../host/savedCalls/diskFolder.ts');
      const { readCallFiles } = await import('../../../shared/savedCalls/folder.ts');
      const { runSavedCalls } = await import('../../../shared/savedCalls/run.ts');
      const folder = diskFolder(dir);
      const files = await readCallFiles(folder).catch((error: unknown) => command.error(messageOf(error)));
      // A CI job that finds nothing to test must not turn green.
      if (files.length === 0) command.error(`${dir} holds no *.call.json file. Save a call from the console first.`);
      await startPhpEarly(command);
      await withClient(command, async (client, signal) => {
        const rehearsed = !options.run;
        const results: CallResult[] = [];
        const run = runSavedCalls((method, input) => client.call(method, input, { signal }), folder, files, {
          rehearse: rehearsed,
        });
        for await (const result of run) {
          results.push(result);
          if (!options.json) console.log(linesOf(result));
        }
        const failed = results.filter((result) => result.failures.length > 0).length;
        const passed = results.length - failed;
        const mode = rehearsed ? 'Rehearsed: nothing was written.' : 'Run for real.';
        if (options.json) console.log(JSON.stringify({ rehearsed, passed, failed, results }));
        else console.log(`\n${passed} passed, ${failed} failed. ${mode}`);
        if (failed > 0) process.exitCode = 1;
      });
    });
}
