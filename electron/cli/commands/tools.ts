import { join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { withOptions } from '../../client/client.ts';
import { startPhpEarly, withClient } from './connect.ts';

type CallOptions = {
  params?: string;
  paramsSource?: string;
  filesSource?: string;
  rowsSource?: string;
  into?: string;
  debug?: true;
  rehearse?: true;
  out?: string;
};

async function call(unit: string, commandName: string, options: CallOptions, command: Command): Promise<void> {
  await startPhpEarly(command);
  const [{ agentCall, callArguments }, { TableFolder }] = await Promise.all([
    import('../../client/agentCall.ts'),
    import('../../client/tableFolder.ts'),
  ]);
  const { params, paramsSource, filesSource, rowsSource, out, into, debug, rehearse } = options;
  const given = callArguments.safeParse({
    unit,
    command: commandName,
    params_source: paramsSource,
    files_source: filesSource,
    rows_source: rowsSource,
    into,
    debug,
    rehearse,
  });
  if (!given.success) command.error(`error: ${given.error.issues.map((issue) => issue.message).join(' ')}`);
  await withClient(command, async (client, signal) => {
    client.warmUp();
    const folder = out === undefined ? join(client.workFolder, 'mcp', 'toolroom', 'cli') : resolve(out);
    const disk = { tables: new TableFolder(join(folder, 'tables')), baseFolder: process.cwd() };
    const context = { client: withOptions(client, { signal }), disk, askedAt: performance.timeOrigin };
    const { text, isError } = await agentCall(context, { ...given.data, params });
    console.log(text);
    if (isError) process.exitCode = 1;
  });
}

export function addToolCommands(program: Command): void {
  program
    .command('list [unit]')
    .description("print the tools as an agent's tool_list gives them, or one tool's commands and fields")
    .action((unit: string | undefined, _options: object, command: Command) =>
      withClient(command, async (client, signal) => console.log(await client.call('tools.list', { unit }, { signal }))),
    );

  program
    .command('call <unit> <command>')
    .description('run a command and print what an agent would see')
    .addOption(new Option('--params <json>', 'the fields, as a JSON object').conflicts('paramsSource'))
    .option('--params-source <file>', 'a JSON file with the fields')
    .option('--files-source <file>', 'a JSON file that lists the attachments')
    .option(
      '--rows-source <json>',
      'a spreadsheet for a jsonl field: {"file" or "url": …, "columns": {KEY: HEADER}, "numbers": [KEY]}',
    )
    .option('--into <job>', "also append the answer's tables to this job's files")
    .option('--debug', "add the count and time of the module's SQL")
    .option('--rehearse', 'write nothing, and report what would change')
    .option('--out <dir>', 'write table files to DIR/tables')
    .action(call);
}
