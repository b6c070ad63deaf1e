import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, InvalidArgumentError } from 'commander';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import { withoutSends } from '../../../shared/web/requests.ts';
import type { Conflict } from '../../../shared/writes/changes.ts';
import type { ThingId } from '../../../shared/writes/things.ts';
import type { ThingHistory } from '../../client/historyView.ts';
import { withClient } from './connect.ts';
import { countsOf, idFrom, lineOf, timeOf } from './terminal.ts';

/** How long `history` waits for records that are not in the index yet. */
const READ_MS = 60_000;

type UndoOptions = { only?: ThingId[]; rehearse?: true; skipConflicts?: true; json?: true };

function callLine({
  id,
  at,
  login,
  unit,
  command,
  rehearsed,
  verdict,
  written,
  undoneBy,
  partlyUndone,
  request,
}: JournalEntry): string {
  const notes = [
    rehearsed && 'rehearsed',
    written && countsOf(written),
    undoneBy && `undone by ${undoneBy}`,
    partlyUndone && `undone in part: ${partlyUndone.stayed} of ${partlyUndone.things} things stay`,
    request && `request ${request.id}: ${request.state}`,
  ];
  return lineOf(id, timeOf(at), login, `${unit} ${command}`.trim(), verdict, notes.filter(Boolean).join('; '));
}

function conflictLine({ kind, table, key, name, other, values = [] }: Conflict): string {
  const now = values.map(({ column, after, now }) => `${column}: the call left ${after}, now ${now}`);
  return lineOf(kind, table || 'file', table ? JSON.stringify(key) : '', name, other ?? now.join('; '));
}

function addThing(text: string, earlier: ThingId[] = []): ThingId[] {
  const [, table, id] = /^([^:]*):(.+)$/.exec(text) ?? [];
  if (table !== undefined && id) return [...earlier, { table, id }];
  throw new InvalidArgumentError('Write it as TABLE:ID, such as store:30. "toolroom history" shows both.');
}

function historyLines({ table, id, name, code, deleted, history, before }: ThingHistory): string[] {
  const entries = history.map(({ call, at, by, topic, command, changes, put_back }) =>
    lineOf('', call, timeOf(Date.parse(at)), by, topic, command, changes.join('; '), `put back: ${put_back}`),
  );
  return [
    lineOf(`${table}:${id}`, name, code, deleted && 'deleted').trimEnd(),
    ...(entries.length > 0 ? entries : [lineOf('', 'No recorded call has changed it.')]),
    ...(before ? [lineOf('', 'Older changes are in the window, under Activity.')] : []),
  ];
}

export function addWriteCommands(program: Command): void {
  program
    .command('activity')
    .description('list the latest calls, newest first, with what they changed')
    .option('--json', 'print {calls: [{id, unit, command, outcome, ...}]}')
    .action(({ json }: { json?: true }, command: Command) =>
      withClient(command, async (client, signal) => {
        const calls = await client.call('activity.calls', {}, { signal });
        const withOutcome = ({ verdict, ...call }: JournalEntry): object => ({ ...call, outcome: verdict });
        if (json) console.log(JSON.stringify({ calls: calls.map(withOutcome) }));
        else if (calls.length > 0) console.log(calls.map(callLine).join('\n'));
        else console.error('There are no calls yet.');
      }),
    );

  program
    .command('history')
    .description('find a product, an order or another thing, and list the calls that changed it')
    .argument('<text>', 'words of its name, its article, number or id, or TABLE:ID')
    .option('--json', "print tool_history's answer")
    .action((text: string, { json }: { json?: true }, command: Command) =>
      withClient(command, async (client, signal) => {
        const { readThingHistories } = await import('../../client/historyView.ts');
        const [, table, id] = /^([a-z_\d]+):(\d+)$/.exec(text) ?? [];
        const asked = table && id ? { table, id } : { find: text };
        let history = await readThingHistories(client, asked, signal);
        // What a process reads of older records is kept, but it stops reading when it ends.
        for (const until = Date.now() + READ_MS; history.unread_calls && Date.now() < until; ) {
          await sleep(500, undefined, { signal });
          history = await readThingHistories(client, asked, signal);
        }
        if (history.things.length === 0) process.exitCode = 1;
        if (json) return console.log(JSON.stringify(history));
        if (history.things.length > 0) console.log(history.things.flatMap(historyLines).join('\n'));
        const putBack = history.things.some((thing) => thing.history.length > 0);
        console.error(history.note ?? (putBack ? '"toolroom undo CALL --only TABLE:ID" puts one change back.' : ''));
      }),
    );

  program
    .command('undo')
    .description('take back what a call wrote; with any conflict, write nothing and exit 1')
    .argument('<id>', "the call's number", idFrom('activity'))
    .option('--only <table:id>', 'take back just this thing, such as store:30; may be repeated', addThing)
    .option('--rehearse', 'write nothing, and report what would go back')
    .option('--skip-conflicts', 'undo the rest, and leave what has been changed since')
    .option('--json', "print tool_undo's answer")
    .action((id: number, { only, rehearse, skipConflicts, json }: UndoOptions, command: Command) =>
      withClient(command, async (client, signal) => {
        const { undoMessage, undoView } = await import('../../client/undoView.ts');
        const undo = await client.call('undo.run', { of: [id], only, rehearse, skipConflicts }, { signal });
        if (undo.state === 'conflicts' || undo.waiting) process.exitCode = 1;
        if (json) return console.log(JSON.stringify(undoView(undo)));
        const counts = undo.state === 'conflicts' ? '' : lineOf(countsOf(withoutSends(undo.changes)));
        console.log([undoMessage(undo), counts, ...undo.conflicts.map(conflictLine)].filter(Boolean).join('\n'));
        if (undo.warning) console.error(undo.warning);
        if (undo.state === 'conflicts') console.error('--skip-conflicts undoes the rest.');
        if (undo.written) console.error(`"toolroom undo ${undo.written.call}" takes this undo back.`);
      }),
    );
}
