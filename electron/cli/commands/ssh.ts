import { type Command, Option } from 'commander';
import { STOCK_FOLDER } from '../../../shared/api/ssh.ts';
import { sshTargetOf } from '../../host/reach.ts';
import { inTerminal } from '../../ssh/terminal.ts';
import { type StoreOptions, targetOf } from './connect.ts';

/** They work on this computer's own folders, and must not seem to have reached the host. */
const LOCAL_COMMANDS = ['demo', 'init', 'serve', 'settings'];

export function addSshCommands(program: Command): void {
  const help = `reach a hosted store at [USER@]HOST[:PORT]; --store is then on the host (default: ${STOCK_FOLDER})`;
  program
    .addOption(new Option('--ssh <address>', help).conflicts('server'))
    .option(
      '--ssh-key <file>',
      "the private key; its passphrase, or else the user's password, goes in TOOLROOM_SSH_PASSWORD",
    )
    .hook('preAction', (_program, command) => {
      const { ssh, sshKey } = program.opts<StoreOptions>();
      if (ssh === undefined && sshKey !== undefined) command.error('error: --ssh-key needs --ssh.');
      if (ssh !== undefined && LOCAL_COMMANDS.includes(command.name())) {
        command.error(`error: ${command.name()} does not work over SSH. A hosted store's settings are in the window.`);
      }
    })
    .command('uninstall')
    .description('take Toolroom off the host that --ssh names; the store and its tables stay')
    .action(async (_options: unknown, command: Command) => {
      const target = targetOf(command.optsWithGlobals<StoreOptions>());
      if (target.kind !== 'ssh') command.error('error: uninstall needs --ssh HOST.');
      const { removeFromHost } = await import('../../ssh/connect.ts');
      await removeFromHost({ ...sshTargetOf(target), ask: inTerminal.ask });
      console.log(`Toolroom is removed from ${target.address}.`);
    });
}
