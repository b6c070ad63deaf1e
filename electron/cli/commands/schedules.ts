import { Argument, type Command } from 'commander';
import { needsAttention, type Schedule, type ScheduleRun } from '../../../shared/api/schedules.ts';
import { storeClock } from '../../core/store/clock.ts';
import { withClient } from './connect.ts';
import { countsOf, lineOf } from './terminal.ts';

type AddOptions = { cron: string; params?: string; rowsSource?: string; paused?: true };

const NO_RUNNER =
  'Nothing is known to run schedules while no window is open. Start "toolroom serve", or put "toolroom schedule run-due" in cron. Over SSH, use "schedule keep-running on".';

function resultOf({ verdict, reason, answer, call, written, request }: ScheduleRun): string {
  if (request && verdict === 'waiting') return `request ${request.id}: ${request.state}`;
  return [verdict, reason, written ? `call ${call}, ${countsOf(written)}` : answer].filter(Boolean).join(': ');
}

function scheduleLine({ name, cron, login, steps, nextAt, lastRun }: Schedule, timeZone: string): string {
  const timeOf = (at: number): string => storeClock(timeZone)(new Date(at));
  return lineOf(
    name,
    cron,
    login,
    steps.map(({ unit, command }) => `${unit} ${command}`).join(', '),
    nextAt === null ? 'paused' : `next ${timeOf(nextAt)} ${timeZone}`,
    lastRun ? `last ${timeOf(lastRun.at)} ${resultOf(lastRun)}` : 'never ran',
  );
}

async function add(
  name: string,
  unit: string,
  commandName: string,
  options: AddOptions,
  command: Command,
): Promise<void> {
  const { cron, params, rowsSource, paused } = options;
  const { readScheduledSource } = await import('../../client/rowsSource.ts');
  const call = { unit, command: commandName, params, rowsUrl: readScheduledSource(rowsSource) };
  await withClient(command, async (client) => {
    await client.call('schedules.add', { name, cron, work: { call }, isPaused: paused });
    const { schedules, timeZone, runners } = await client.call('schedules.list', {});
    for (const added of schedules) if (added.name === name.trim()) console.log(scheduleLine(added, timeZone));
    if (runners.length === 0) console.error(NO_RUNNER);
  });
}

export function addScheduleCommands(program: Command): void {
  const schedule = program.command('schedule').description('run calls at set times, under the guards that bind agents');

  schedule
    .command('add <name> <unit> <command>')
    .description('run a command at set times, as the employee that --as names')
    .requiredOption('--cron <expr>', "minute, hour, day, month and weekday, in the store's time zone")
    .option('--params <json>', 'the fields, as a JSON object')
    .option('--rows-source <json>', 'a spreadsheet to fetch for each run: {"url": …, "columns": {KEY: HEADER}}')
    .option('--paused', 'add it paused')
    .action(add);

  schedule
    .command('list')
    .description('list the schedules, each with its next run and last result')
    .option('--json', 'print {schedules: [...], runners: [...], timeZone, now}')
    .action(({ json }: { json?: true }, command: Command) =>
      withClient(command, async (client) => {
        const list = await client.call('schedules.list', {});
        if (json) return console.log(JSON.stringify(list));
        for (const each of list.schedules) console.log(scheduleLine(each, list.timeZone));
        if (list.schedules.length === 0) console.error('There are no schedules.');
        else if (list.runners.length === 0) console.error(NO_RUNNER);
      }),
    );

  for (const [verb, isPaused, description] of [
    ['pause', true, 'stop a schedule from running'],
    ['resume', false, 'let a paused schedule run again, from its next time'],
  ] as const)
    schedule
      .command(`${verb} <name>`)
      .description(description)
      .action((name: string, _options: object, command: Command) =>
        withClient(command, async (client) => {
          await client.call('schedules.change', { name, isPaused });
          console.log(lineOf(`The schedule ${name} is ${verb}d.`));
        }),
      );

  schedule
    .command('remove <name>')
    .description('remove a schedule; its calls stay in Activity')
    .action((name: string, _options: object, command: Command) =>
      withClient(command, async (client) => {
        await client.call('schedules.remove', { name });
        console.log(lineOf(`The schedule ${name} is removed.`));
      }),
    );

  schedule
    .command('run-due')
    .description('run the schedules that are due, as from cron; exit 1 if one failed or waits for approval')
    .action((_options: object, command: Command) =>
      withClient(command, async (client, signal) => {
        for (const { name, lastRun } of await client.call('schedules.runDue', {}, { signal })) {
          console.log(lineOf(name, lastRun && resultOf(lastRun)));
          if (lastRun && needsAttention(lastRun)) process.exitCode = 1;
        }
      }),
    );

  schedule
    .command('keep-running')
    .description('with --ssh: keep Toolroom running on the host, so that schedules run while nobody is connected')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action((state: string, _options: object, command: Command) =>
      withClient(command, async ({ keeper }) => {
        if (!keeper) command.error('error: keep-running needs --ssh HOST.');
        await keeper.set(state === 'on');
        console.log(state === 'on' ? 'Toolroom is started on the host.' : 'Toolroom is stopped on the host.');
      }),
    );
}
