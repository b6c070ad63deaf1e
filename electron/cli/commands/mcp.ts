import { resolve } from 'node:path';
import type { Command } from 'commander';
import { connect, type StoreOptions } from './connect.ts';
import { exitWithin } from './stopSignal.ts';

export function addMcpCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools to an agent over MCP on stdin and stdout')
    .option('--out <dir>', "write table files under this folder (default: the store's work folder)")
    .action(async ({ out }: { out?: string }, command: Command) => {
      const options = command.optsWithGlobals<StoreOptions>();
      if (options.server === undefined && options.as === undefined) {
        command.error('error: mcp needs --as LOGIN, the employee whose rights the agent gets, or --server URL.');
      }
      const { serveMcp } = await import('../../mcp/stdio.ts');
      await serveMcp(
        {
          connect: (origin) => connect(options, origin),
          outFolder: out === undefined ? undefined : resolve(out),
        },
        () => exitWithin(20_000),
      );
    });
}
