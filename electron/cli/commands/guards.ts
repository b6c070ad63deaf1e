import { type Command, InvalidArgumentError, Option } from 'commander';
import { holds } from '../../../shared/access/rights.ts';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import { SQL_EXECUTE } from '../../../shared/api/queries.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import type { RowValues, TableChanges } from '../../../shared/writes/changes.ts';
import type { Client } from '../../client/client.ts';
import { withClient } from './connect.ts';
import { countsOf, idFrom, lineOf, timeOf } from './terminal.ts';

type GuardOptions = { maxRows?: number | 'off'; pause?: 'yes' | 'no' };

const SHOWN_ROWS = 5;
const HOST_ACCESS = {
  read: "can pass the shop's data to",
  send: "can pass the shop's data, and send without asking, to",
  none: 'names, and may not reach,',
};
type ApproveOptions = { revision?: number; grant?: true };

function parseLimit(text: string): number | 'off' {
  if (text === 'off') return text;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of rows, or off.');
}

/** Someone who may not see the registry gets the commands' ids. */
async function namesOf(client: Client, ids: readonly number[]): Promise<(string | number)[]> {
  if (ids.length === 0 || !holds((await client.call('session.get', {})).actor, 'viewRegistry')) return [...ids];
  const { nodes, commands } = await client.call('registry.get', {});
  const units = new Map(nodes.map(({ id, unit }) => [id, addressOf(unit)]));
  return commands.filter(({ id }) => ids.includes(id)).map(({ toolId, name }) => `${units.get(toolId)}.${name}`);
}

function addGuardCommand(program: Command): void {
  const [ask, noAsk]: [string[], string[]] = [[], []];
  // Commander would take --no-ask for the negation of --ask, and keep only the last of the two.
  program
    .command('guard')
    .description('print or change the guards that bind agents')
    .option('--ask <unit.command>', 'hold this command, or engine_db_execute, until a person approves; may be repeated')
    .option('--no-ask <unit.command>', 'stop holding it')
    .on('option:ask', (name: string) => ask.push(name))
    .on('option:no-ask', (name: string) => noAsk.push(name))
    .option(
      '--max-rows <n|off>',
      "hold what would take an employee's agents past this many rows and files in 10 minutes",
      parseLimit,
    )
    .addOption(new Option('--pause <answer>', "refuse agents' writes, and let reads through").choices(['yes', 'no']))
    .action(({ maxRows, pause }: GuardOptions, command: Command) =>
      withClient(command, async (client) => {
        const changes = {
          ...(ask.length > 0 && { ask }),
          ...(noAsk.length > 0 && { noAsk }),
          ...(maxRows !== undefined && { maxRows: maxRows === 'off' ? null : maxRows }),
          ...(pause && { isPaused: pause === 'yes' }),
        };
        const guards = await (Object.keys(changes).length > 0
          ? client.call('guards.set', changes)
          : client.call('guards.get', {}));
        const askFirst = await namesOf(client, guards.askFirst);
        console.log(
          JSON.stringify(
            { paused: guards.isPaused, maxRows: guards.maxRows, askFirst, askForSql: guards.asksForSql },
            null,
            2,
          ),
        );
      }),
    );
}

/** The first rows of each kind, so that nobody approves bare counts. */
function rowLines({ table, rows, ...counts }: TableChanges): string[] {
  if (!rows) return [];
  const keyOf = (row: RowValues): string => JSON.stringify(row, rows.key.length > 0 ? rows.key : null);
  const cells = {
    added: rows.added.map((row) => [JSON.stringify(row)]),
    changed: rows.changed.map(({ before, after, name }) => [
      keyOf(before),
      name,
      Object.keys(after)
        .filter((column) => !rows.key.includes(column) || before[column] !== after[column])
        .map((column) => `${column}: ${before[column] ?? 'NULL'} → ${after[column] ?? 'NULL'}`)
        .join(', '),
    ]),
    removed: rows.removed.map((row) => [JSON.stringify(row)]),
  };
  return (['added', 'changed', 'removed'] as const).flatMap((kind) => {
    const shown = cells[kind].slice(0, SHOWN_ROWS);
    if (counts[kind] > shown.length) shown.push([`and ${counts[kind] - shown.length} more`]);
    return shown.map((row) => lineOf('', kind, table, ...row));
  });
}

function requestLines({
  id,
  revision,
  at,
  login,
  client,
  steps,
  undoes,
  changes,
  obstacle,
  random,
  proposal,
  web,
  schedule,
}: HeldRequest): string[] {
  const notes = [
    ...(proposal?.tools ?? []).flatMap(({ change, unit, name, descr, commands }) => [
      `${change} tool ${unit}, ${name}: ${descr}`,
      ...commands.map(
        (one) => `${one.change ?? 'kept'} command ${one.name}${one.isGranted ? ', already granted' : ''}: ${one.descr}`,
      ),
    ]),
    ...(proposal?.tries ?? []).map(
      ({ command, params, verdict, changes: tried }) =>
        `rehearsed ${command} ${params}: ${verdict}, ${countsOf(tried) || 'changes nothing'}`,
    ),
    proposal && `files: ${proposal.files.map(({ name }) => name).join(', ') || 'none'}`,
    proposal &&
      `its code names ${proposal.reads.join(', ') || 'no table'}, and writes ${[...proposal.writes, ...(proposal.writesOthers ? ['tables that it does not spell out'] : [])].join(', ') || 'none that was found'}`,
    schedule && `would run as the schedule ${schedule.name}, at "${schedule.cron}" ${schedule.timeZone}`,
    ...(proposal?.hosts ?? []).map(({ unit, host, access }) => `${unit} ${HOST_ACCESS[access]} ${host}`),
    ...(web ?? []).map(({ method, url, state, status }) => `${method} ${url}: ${status ?? state}`),
    undoes && `undoes call ${undoes.join(', ')}`,
    random && `other values in every run, which cannot be compared: ${random.join(', ')}`,
    revision > 1 && `changed since it was asked for: approve it with --revision ${revision}`,
  ];
  return [
    lineOf(
      id,
      timeOf(at),
      login,
      client,
      changes ? countsOf(changes) || 'changes nothing' : (obstacle ?? (schedule ? 'a schedule' : 'a proposal')),
    ),
    ...steps.map(({ unit, command, params, attachments }) =>
      lineOf('', `${unit} ${command}`, params, attachments.map(({ name }) => name).join(', ')),
    ),
    ...(changes?.tables.flatMap(rowLines) ?? []),
    ...notes.filter(Boolean).map((note) => lineOf('', note)),
  ];
}

/** The list has only the start of a long SQL call, and an approver must see all of it. */
async function withWholeSql(client: Client, request: HeldRequest): Promise<HeldRequest> {
  const steps = [...request.steps];
  for (const { step, params } of await client.call('sqlText.ofRequest', { id: request.id }))
    steps[step - 1] = { unit: '', command: SQL_EXECUTE, attachments: [], ...steps[step - 1], params, isCut: false };
  return { ...request, steps: steps.filter(Boolean) };
}

async function approve(
  client: Client,
  id: number,
  { revision, grant }: ApproveOptions,
  signal: AbortSignal,
): Promise<void> {
  const { state, outcome, pool, undo, published, scheduled } = await client.call(
    'approvals.approve',
    { id, revision, grants: grant },
    { signal },
  );
  if (state !== 'approved') process.exitCode = 1;
  if (state === 'waiting')
    return console.error(
      `Request ${id} did not run, because its rows have changed. "toolroom approvals list" shows the new ones.`,
    );
  if (scheduled) return console.log(`Request ${id} is now a schedule. "toolroom schedule list" shows its next run.`);
  if (published) return console.log(`Request ${id} is published. History, in the window, reverts it.`);
  const last = outcome ?? pool?.steps.at(-1);
  const { undoMessage } = await import('../../client/undoView.ts');
  const message = undo ? undoMessage(undo) : last?.kind === 'crash' ? last.text : last?.message;
  const written = (undo ?? pool ?? outcome)?.written;
  console.log(
    lineOf(`Request ${id} ${state === 'approved' ? 'ran' : 'failed'}.`, message, written && countsOf(written)),
  );
  if (written)
    console.error(
      `"toolroom undo ${written.call}" takes ${written.unrecorded ? 'back what was recorded' : 'it back'}.`,
    );
  if (last && (last.kind === 'crash' || !last.result)) process.exitCode = 1;
}

export function addGuardCommands(program: Command): void {
  addGuardCommand(program);
  const approvals = program.command('approvals').description("decide agents' calls that a guard holds");
  const requestId = ['<id>', "the request's number", idFrom('approvals list')] as const;

  approvals
    .command('list')
    .description('list the requests that wait, oldest first')
    .option('--json', 'print {requests: [...]}')
    .action(({ json }: { json?: true }, command: Command) =>
      withClient(command, async (client) => {
        const requests: HeldRequest[] = [];
        for (const request of await client.call('approvals.list', {}))
          if (request.state === 'waiting') requests.push(await withWholeSql(client, request));
        if (json) console.log(JSON.stringify({ requests }));
        else if (requests.length > 0) console.log(requests.flatMap(requestLines).join('\n'));
        else console.error('Nothing is waiting.');
      }),
    );

  approvals
    .command('approve')
    .description('run a request once, as the employee who asked, or publish a proposal or start a schedule')
    .argument(...requestId)
    .option(
      '--revision <n>',
      'for a request whose rows have changed: the number that the list shows',
      idFrom('approvals list'),
    )
    .option('--grant', "give a proposal's new commands to the employee who asked")
    .action((id: number, options: ApproveOptions, command: Command) =>
      withClient(command, (client, signal) => approve(client, id, options, signal)),
    );

  approvals
    .command('decline')
    .description('decline a request')
    .argument(...requestId)
    .option('--reason <text>', 'what the agent is told')
    .action((id: number, { reason }: { reason?: string }, command: Command) =>
      withClient(command, async (client) => {
        await client.call('approvals.decline', { id, reason });
        console.log(`Request ${id} is declined.`);
      }),
    );
}
