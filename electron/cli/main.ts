#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import type { RefusalCode } from '../../shared/util/refusal.ts';
import { version } from '../base/paths.ts';
import { toRefusal } from '../core/store/toRefusal.ts';
import { addArchiveCommands } from './commands/archive.ts';
import { addCheckCommands } from './commands/check.ts';
import { addDemoCommands } from './commands/demo.ts';
import { addGuardCommands } from './commands/guards.ts';
import { addInitCommands } from './commands/init.ts';
import { addMcpCommands } from './commands/mcp.ts';
import { addOpenCommands } from './commands/open.ts';
import { addSavedCallCommands } from './commands/savedCalls.ts';
import { addServeCommands } from './commands/serve.ts';
import { addSshCommands } from './commands/ssh.ts';
import { addToolCommands } from './commands/tools.ts';
import { addWriteCommands } from './commands/writes.ts';

const EXIT_REFUSED = 1;
const EXIT_USAGE = 2;
const NO_WAY_IN: readonly RefusalCode[] = ['no_connection', 'signed_out'];

const program = new Command('toolroom')
  .description("Edit, grant, try and serve a store's AI tools.")
  .version(version)
  .option('--store <dir>', "the store's folder (default: the current one)")
  .option('--as <login>', 'act as this employee (default: the owner)')
  .addOption(
    new Option('--server <url>', 'go through a Toolroom server, with the key in TOOLROOM_KEY').conflicts([
      'store',
      'as',
    ]),
  )
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see the usage.')
  .exitOverride();

addSshCommands(program);
addDemoCommands(program);
addInitCommands(program);
addOpenCommands(program);
addToolCommands(program);
addWriteCommands(program);
addGuardCommands(program);
addCheckCommands(program);
addSavedCallCommands(program);
addArchiveCommands(program);
addMcpCommands(program);
addServeCommands(program);

// A reader such as `head` may leave early, and the store must still be closed properly.
process.stdout.on('error', () => {});

try {
  // Under ELECTRON_RUN_AS_NODE the arguments are laid out as Node's, which commander would not guess.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  else {
    const refusal = toRefusal(error);
    console.error(refusal.message);
    process.exitCode = NO_WAY_IN.includes(refusal.code) ? EXIT_USAGE : EXIT_REFUSED;
  }
}
