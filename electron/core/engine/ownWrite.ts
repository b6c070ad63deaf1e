import type { Effects } from '../../../shared/call/outcome.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { isUnchanged } from '../../../shared/writes/changes.ts';
import { withoutUnseenTriggers } from '../../../shared/writes/unseenTriggers.ts';
import type { CallEnd } from '../activity/callRows.ts';
import { Gate, Held } from '../guards/gate.ts';
import { withTables } from '../locks/withTables.ts';
import { Halt, type Session } from '../sql/session.ts';
import { Ledger } from '../writes/ledger.ts';
import { changesOf } from '../writes/summary.ts';
import { withRecord } from '../writes/withRecord.ts';
import type { EngineContext } from './context.ts';
import { LiveEnvironment } from './liveEnvironment.ts';
import { startOf } from './runStep.ts';
import { sentences, takenBack } from './texts.ts';

/** `command` is the MCP tool's name, `params` is JSON text, and `locks` are bare names of tables. */
export type OwnWrite = { command: string; params: string; locks: readonly string[] };

/**
 * Runs a feature's own SQL as a module's is run: recorded, all or nothing, in the journal, and open to undo. Every
 * value that `work` reads is text or null. One row, such as a note, does not count towards the row limit.
 */
export function writeRecorded<T>(
  context: EngineContext,
  { command, params, locks }: OwnWrite,
  work: (session: Session) => Promise<T>,
): Promise<Effects & { value: T }> {
  const { store, actor, php, journal, signal } = context;
  const started = performance.now();
  const start = startOf(context, { params, files: [], rehearse: false }, { unit: '', command });
  const endOf = (error?: unknown): CallEnd => ({
    verdict: error === undefined ? 'done' : error instanceof Refusal ? 'module_refused' : 'crashed',
    reason: error === undefined ? '' : messageOf(error),
    ms: performance.now() - started,
  });
  const run = async (): Promise<Effects & { value: T }> => {
    const ledger = new Ledger(store, start);
    await using environment = new LiveEnvironment(context, ledger, new Gate(context, 'run'), { uncountedRows: 1 });
    let value: T | undefined;
    const recorded = await withRecord(
      context,
      ledger,
      async () => {
        const { session, finish } = environment.open({ actor, asksFirst: false });
        try {
          value = await work(session);
          await finish();
        } finally {
          await session.end();
        }
        return { end: endOf(), changes: await changesOf(store, ledger.record, undefined) };
      },
      endOf,
    );
    if (ledger.id === undefined) journal.record({ ...start, ...endOf(recorded.isKept ? undefined : recorded.error) });
    if (recorded.isKept) return { ...recorded.effects, value: value as T };
    const { error, left } = recorded;
    if (!(error instanceof Halt) && left && isUnchanged(withoutUnseenTriggers(left))) throw error;
    // Nobody can approve it, since only commands and undos are held.
    const why = error instanceof Held ? `ACCESS_DENIED: ${error.message}. Ask the owner` : messageOf(error);
    throw new Refusal(error instanceof Held ? 'denied' : 'failed', sentences([why, takenBack(left)]));
  };
  return php.admit(() => withTables(store, actor.id, locks, run), signal);
}
