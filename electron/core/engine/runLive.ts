import { union } from 'es-toolkit';
import { POOL } from '../../../shared/api/activity.ts';
import type { PoolRequest } from '../../../shared/api/tools.ts';
import { addressOf, commandAddress } from '../../../shared/registry/registry.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import { type Changes, NO_CHANGES } from '../../../shared/writes/changes.ts';
import { logError } from '../../base/log.ts';
import type { CallEnd, CallStart } from '../activity/callRows.ts';
import type { Queryable } from '../database/sql.ts';
import type { Gate } from '../guards/gate.ts';
import { addOperationEvent } from '../methods/events.ts';
import { closedGate } from '../store/gates.ts';
import { writeRecordedFiles } from '../writes/files.ts';
import { Ledger } from '../writes/ledger.ts';
import type { Page } from '../writes/summary.ts';
import { withRecord } from '../writes/withRecord.ts';
import type { EngineContext } from './context.ts';
import type { Finished, Job } from './job.ts';
import { type LiveConditions, LiveEnvironment } from './liveEnvironment.ts';
import { failedLate, type Pass, runPass } from './runPass.ts';
import { endOf, type Step, startOf } from './runStep.ts';
import { hasSucceeded } from './runSteps.ts';
import { takenBack } from './texts.ts';

export type Conditions = LiveConditions & {
  /** The last word before the writes become final. If it throws, they are taken back. */
  checkPass?(pass: Pass): Promise<void>;
  /** Is written in the transaction that makes them final. */
  also?(db: Queryable, finished: Finished): Promise<void>;
};

/** `left` is what stays of a broken pass. It is undefined while the taking back must wait. */
export type LivePass = Pass & Finished & { left: Changes | undefined };

function commandsOf({ steps }: PoolRequest): string[] {
  return [...new Set(steps.map(({ unit, command }) => commandAddress(addressOf(unit), command.trim())))];
}

/** The journal's entry for a pool as a whole. */
export function poolStart(context: EngineContext, pool: PoolRequest): CallStart {
  const params = JSON.stringify({ steps: pool.steps.length, commands: commandsOf(pool) });
  return startOf(context, { params, files: [], rehearse: false }, { unit: '', command: POOL });
}

function ledgerFor(context: EngineContext, job: Job): Ledger {
  if ('call' in job) {
    const { call, lookup } = job;
    const names = {
      unit: addressOf(lookup?.signature?.unit ?? call.unit),
      command: lookup?.signature?.command?.name ?? call.command,
    };
    return new Ledger(context.store, startOf(context, call, names));
  }
  const ledger = new Ledger(context.store, poolStart(context, job.pool));
  ledger.record.notes.commands = commandsOf(job.pool);
  return ledger;
}

/** Runs a job on the store itself, all or nothing. */
export async function runLive(
  context: EngineContext,
  job: Job,
  gate: Gate,
  page: Page,
  conditions: Conditions = {},
): Promise<LivePass> {
  const { store } = context;
  const { checkPass, also } = conditions;
  const started = performance.now();
  const ledger = ledgerFor(context, job);
  // It ends last, so that a failed step's locks are held until its writes are back.
  await using environment = new LiveEnvironment(context, ledger, gate, conditions);
  const endOfPass = ({ steps, stopped }: Pass): CallEnd => ({
    ...endOf(steps.at(-1) as Step),
    ...(stopped && { verdict: 'timed_out' }),
    ms: Math.round(performance.now() - started),
    web: context.web?.listed,
  });
  let ran: Pass | undefined;
  const failureOf = (error: unknown): Pass | undefined => (!ran || ran.isBroken ? ran : failedLate(ran, error));
  const recorded = await withRecord(
    context,
    ledger,
    async () => {
      const pass = await runPass(context, environment, job, page);
      ran = pass;
      if (pass.isBroken) throw new Error('The pass broke off.');
      await checkPass?.(pass);
      await environment.allowKeeping(pass.changes);
      await writeRecordedFiles(store, ledger, pass.files);
      const isAnnounced = hasSucceeded(pass) && !closedGate(store);
      const events = isAnnounced ? await addOperationEvent(store, context.actor.id, 'AGENT_TOOL_RUN') : [];
      return {
        end: endOfPass(pass),
        changes: pass.changes,
        marked: [...environment.markedTables, ...events],
        also: also && ((db, effects) => also(db, { ...pass, effects })),
      };
    },
    (error) => {
      const failed = failureOf(error);
      return failed ? endOfPass(failed) : { verdict: 'crashed', reason: messageOf(error), ms: 0 };
    },
  );
  const entryId = ledger.id;
  if (recorded.isKept) return { ...(ran as Pass), effects: recorded.effects, entryId, left: NO_CHANGES };
  const { error, left } = recorded;
  await gate.releaseShare().catch(logError);
  const failed = failureOf(error);
  if (!failed) throw error;
  // An approved job may break off before it comes to what it sent when it was first asked for.
  const unrecorded = union(context.web?.sent ?? [], ledger.record.notes.unrecorded);
  const remark = entryId === undefined && unrecorded.length === 0 ? undefined : takenBack(left, unrecorded);
  return { ...failed, effects: {}, entryId, left, remark };
}
