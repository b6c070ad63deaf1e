import { Command, Option } from 'commander';
import { version } from '../base/paths.ts';
import { addShopToolCommands } from './commands/add.ts';
import { addArchiveCommands } from './commands/archive.ts';
import { addCheckCommands } from './commands/check.ts';
import { addDemoCommands } from './commands/demo.ts';
import { addGuardCommands } from './commands/guards.ts';
import { addInitCommands } from './commands/init.ts';
import { addKeyCommands } from './commands/keys.ts';
import { addMcpCommands } from './commands/mcp.ts';
import { addOpenCommands } from './commands/open.ts';
import { addSavedCallCommands } from './commands/savedCalls.ts';
import { addScheduleCommands } from './commands/schedules.ts';
import { addServeCommands } from './commands/serve.ts';
import { addSshCommands } from './commands/ssh.ts';
import { addToolCommands } from './commands/tools.ts';
import { addWebCommands } from './commands/web.ts';
import { addWriteCommands } from './commands/writes.ts';

export function createProgram(): Command {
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
  addShopToolCommands(program);
  addOpenCommands(program);
  addToolCommands(program);
  addWriteCommands(program);
  addGuardCommands(program);
  addScheduleCommands(program);
  addWebCommands(program);
  addCheckCommands(program);
  addSavedCallCommands(program);
  addArchiveCommands(program);
  addMcpCommands(program);
  addServeCommands(program);
  addKeyCommands(program);
  return program;
}
