import type { Effects } from '../../../shared/call/outcome.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { withTables } from '../locks/withTables.ts';
import { Halt, type Session } from '../sql/session.ts';
import { keepWrites } from '../writes/keepWrites.ts';
import { Ledger } from '../writes/ledger.ts';
import { changesOf } from '../writes/summary.ts';
import type { EngineContext } from './context.ts';
import { RealMedium } from './realMedium.ts';
import { startOf } from './runStep.ts';

/** `command` is the MCP tool's name, `params` is JSON text, and `locks` are bare names of tables. */
export type OwnWrite = { command: string; params: string; locks: readonly string[] };

/**
 * Runs a feature's own SQL as a module's is run: recorded, all or nothing, in the journal, and open to undo. Every
 * value that `work` reads is text or null. Its method is marked `writes`, and so has passed the gates.
 */
export function writeRecorded<T>(
  context: EngineContext,
  write: OwnWrite,
  work: (session: Session) => Promise<T>,
): Promise<Effects & { value: T }> {
  const { store, actor, php, journal, recovery, signal } = context;
  const started = performance.now();
  const start = startOf(
    context,
    { params: write.params, files: [], rehearse: false },
    { unit: '', command: write.command },
  );
  const run = async (): Promise<Effects & { value: T }> => {
    const ledger = new Ledger(store, start);
    const medium = new RealMedium(context, ledger);
    try {
      const { session, finish } = medium.open({
        actor,
        signature: undefined,
        guards: { isPaused: false, maxRows: null },
      });
      const value = await work(session);
      await finish();
      const end = { verdict: 'done', reason: '', ms: performance.now() - started } as const;
      const effects = await keepWrites(store, ledger, end, await changesOf(store, ledger.record, undefined), {});
      if (ledger.id === undefined) journal.record({ ...start, ...end });
      return { ...effects, value };
    } catch (error) {
      const end = {
        verdict: error instanceof Refusal ? 'module_refused' : 'crashed',
        reason: messageOf(error),
        ms: performance.now() - started,
      } as const;
      await medium[Symbol.asyncDispose]();
      if (ledger.id === undefined) journal.record({ ...start, ...end });
      else await recovery.rollBack(ledger, end);
      throw error instanceof Halt ? new Refusal('failed', `Nothing was written: ${error.message}`) : error;
    } finally {
      await medium[Symbol.asyncDispose]();
      await ledger.close();
    }
  };
  return php.admit(() => withTables(store, actor.id, write.locks, run), signal);
}
