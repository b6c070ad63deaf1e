import type { Command } from 'commander';
import type { JournalEntry } from '../../../shared/api/activity.ts';
import type { Conflict } from '../../../shared/writes/changes.ts';
import { withClient } from './connect.ts';
import { countsOf, idFrom, lineOf, timeOf } from './terminal.ts';

type UndoOptions = { rehearse?: true; skipConflicts?: true; json?: true };

function callLine({ id, at, login, unit, command, rehearsed, verdict, written, undoneBy }: JournalEntry): string {
  const notes = [rehearsed && 'rehearsed', written && countsOf(written), undoneBy && `undone by ${undoneBy}`];
  return lineOf(id, timeOf(at), login, `${unit} ${command}`.trim(), verdict, notes.filter(Boolean).join('; '));
}

function conflictLine({ kind, table, key, name, other, values = [] }: Conflict): string {
  const now = values.map(({ column, after, now }) => `${column}: the call left ${after}, now ${now}`);
  return lineOf(kind, table || 'file', table ? JSON.stringify(key) : '', name, other ?? now.join('; '));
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
    .command('undo')
    .description('take back what a call wrote; with any conflict, write nothing and exit 1')
    .argument('<id>', "the call's number", idFrom('activity'))
    .option('--rehearse', 'write nothing, and report what would go back')
    .option('--skip-conflicts', 'undo the rest, and leave what has been changed since')
    .option('--json', "print tool_undo's answer")
    .action((id: number, { rehearse, skipConflicts, json }: UndoOptions, command: Command) =>
      withClient(command, async (client, signal) => {
        const { undoMessage, undoView } = await import('../../client/undoView.ts');
        const undo = await client.call('undo.run', { of: [id], rehearse, skipConflicts }, { signal });
        if (undo.state === 'conflicts' || undo.waiting) process.exitCode = 1;
        if (json) return console.log(JSON.stringify(undoView(undo)));
        const counts = undo.state === 'conflicts' ? '' : lineOf(countsOf(undo.changes));
        console.log([undoMessage(undo), counts, ...undo.conflicts.map(conflictLine)].filter(Boolean).join('\n'));
        if (undo.warning) console.error(undo.warning);
        if (undo.state === 'conflicts') console.error('--skip-conflicts undoes the rest.');
        if (undo.written) console.error(`"toolroom undo ${undo.written.call}" takes this undo back.`);
      }),
    );
}
