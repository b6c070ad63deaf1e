import { type Command, Option } from 'commander';
import type { KeyScope, PersonalKey } from '../../../shared/api/keys.ts';
import { withClient } from './connect.ts';
import { idFrom, lineOf } from './terminal.ts';

function keyLine({ id, login, name, scope, hint, issuedAt, usedAt }: PersonalKey): string {
  const use = usedAt ? `used ${usedAt.slice(0, 16)}` : 'never used';
  return lineOf(id, login, name, hint ? `…${hint}` : 'OAuth', `issued ${issuedAt.slice(0, 16)}`, use, scope);
}

export function addKeyCommands(program: Command): void {
  const key = program.command('key').description('manage the personal keys that sign in to a server');

  key
    .command('issue')
    .description('issue a key and print it, this once')
    .argument('<name>', 'where it will be used, such as "Cursor on the laptop"')
    .option('--for <login>', 'whose key it is (default: yours; only the owner names others)')
    .addOption(
      new Option('--scope <scope>', 'agent reaches only what MCP offers, and read also writes nothing')
        .choices(['full', 'agent', 'read'] satisfies KeyScope[])
        .default('full'),
    )
    .action((name: string, options: { for?: string; scope: KeyScope }, command: Command) =>
      withClient(command, async (client) => {
        const issued = await client.call('keys.issue', { name, login: options.for, scope: options.scope });
        console.error(`Key ${issued.id} signs in as ${issued.login}. It is not shown again.`);
        console.log(issued.secret);
      }),
    );

  key
    .command('list')
    .description("list your keys; for the owner, everyone's")
    .option('--json', 'print {keys: [...]}')
    .action(({ json }: { json?: true }, command: Command) =>
      withClient(command, async (client) => {
        const keys = await client.call('keys.list', {});
        if (json) console.log(JSON.stringify({ keys }));
        else if (keys.length > 0) console.log(keys.map(keyLine).join('\n'));
        else console.error('There are no keys. "toolroom key issue" makes one.');
      }),
    );

  key
    .command('revoke')
    .description('revoke a key, from its next request on')
    .argument('<id>', 'its number in the list', idFrom('key list'))
    .action((id: number, _options: unknown, command: Command) =>
      withClient(command, async (client) => {
        await client.call('keys.revoke', { id });
        console.log(`Key ${id} is revoked.`);
      }),
    );
}
