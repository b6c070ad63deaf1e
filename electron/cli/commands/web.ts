import type { Command } from 'commander';
import { addressOf } from '../../../shared/registry/registry.ts';
import type { AllowedHost } from '../../../shared/web/hosts.ts';
import { withClient } from './connect.ts';
import { lineOf } from './terminal.ts';

function print(hosts: readonly AllowedHost[], whenEmpty: string): void {
  for (const { unit, host, maySend } of hosts)
    console.log(lineOf(unit, host, maySend ? 'agents read and send' : 'agents read, and ask before they send'));
  if (hosts.length === 0) console.error(whenEmpty);
}

function printTool(hosts: readonly AllowedHost[], tool: string): void {
  const own = hosts.filter(({ unit }) => unit === addressOf(tool));
  print(own, `${addressOf(tool)} may reach no host.`);
}

export function addWebCommands(program: Command): void {
  const web = program.command('web').description('choose the hosts that each tool may reach');
  const withLine = (name: string): Command =>
    web.command(name).argument('<unit>', "the tool's module").argument('<host>', 'HOST or HOST:PORT');

  withLine('allow')
    .description('let a tool reach a host')
    .option('--send', 'also let agents send to it, as with POST, without asking')
    .action((unit: string, host: string, { send }: { send?: true }, command: Command) =>
      withClient(command, async (client) =>
        printTool(await client.call('web.allow', { unit, host, maySend: send }), unit),
      ),
    );

  withLine('deny')
    .description("take a host off a tool's list")
    .action((unit: string, host: string, _options: object, command: Command) =>
      withClient(command, async (client) => printTool(await client.call('web.deny', { unit, host }), unit)),
    );

  web
    .command('list')
    .description('list the hosts that tools may reach')
    .option('--json', 'print {hosts: [...]}')
    .action(({ json }: { json?: true }, command: Command) =>
      withClient(command, async (client) => {
        const hosts = await client.call('web.list', {});
        if (json) console.log(JSON.stringify({ hosts }));
        else print(hosts, 'No tool may reach the web.');
      }),
    );
}
