import { POOL } from '../../../shared/api/activity.ts';
import type { Effects } from '../../../shared/call/outcome.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { MIB } from '../../../shared/util/limits.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import { type Changes, isUnchanged, NO_CHANGES } from '../../../shared/writes/changes.ts';
import type { CallEnd } from '../activity/callRows.ts';
import type { Queryable } from '../database/sql.ts';
import type { Work } from '../guards/requests.ts';
import { addOperationEvent } from '../methods/events.ts';
import { Halt } from '../sql/session.ts';
import { closedGate } from '../store/gates.ts';
import { writeRecordedFiles } from '../writes/files.ts';
import { keepWrites } from '../writes/keepWrites.ts';
import { Ledger } from '../writes/ledger.ts';
import { type Foreseen, foresee } from '../writes/sameChanges.ts';
import { changesOf, type Page } from '../writes/summary.ts';
import type { EngineContext } from './context.ts';
import type { Medium } from './medium.ts';
import { crash, haltReply } from './moduleReply.ts';
import { PretendMedium } from './pretendMedium.ts';
import { RealMedium, type WriteLimits } from './realMedium.ts';
import { endOf, lookUpStep, runStep, type Step, startOf } from './runStep.ts';
import { hasSucceeded, type Ran, runSteps } from './runSteps.ts';
import type { CallLookup } from './signature.ts';

/** A call with its employee and command already read, or a pool. */
export type Job = Work & { lookup?: CallLookup };

/** One pass through a job. `changes` are those that it made or would make, whether or not they stayed. */
export type Attempt = Ran & {
  changes: Changes;
  foreseen(): Promise<Foreseen>;
  /** What ended it, if Toolroom did. */
  halt: Halt | undefined;
};

async function runJob(context: EngineContext, medium: Medium, job: Job): Promise<Ran> {
  if ('call' in job)
    return { steps: [await runStep(context, medium, job.call, job.lookup ?? (await lookUpStep(context, job.call)))] };
  return runSteps(context, job.pool, async (request) => {
    if (!request.rehearse || job.pool.rehearse)
      return runStep(context, medium, request, await lookUpStep(context, request));
    const { steps, changes } = await pretend(context, { call: request }, true, undefined);
    return steps.map((step) => ({
      ...step,
      outcome: { ...step.outcome, rehearsal: changes },
      isBroken: false,
    }))[0] as Step;
  });
}

/** The job's last step has failed after all. */
function failedLate({ steps }: Ran, error: unknown): Ran {
  const last = steps.at(-1) as Step;
  const { unit, command, time, inspection } = last.outcome;
  const halt = error instanceof Halt ? error : undefined;
  const reply = halt
    ? haltReply(`${unit}\\${command}`, halt)
    : crash(`${unit}\\${command} failed: ${messageOf(error)}`);
  return {
    steps: steps.with(-1, {
      ...last,
      outcome: { ...reply, unit, command, time, inspection, changedTables: [] },
      isBroken: true,
      halt,
    }),
  };
}

function mustNotStay(job: Job, ran: Ran): boolean {
  return ran.steps.some(({ isBroken }) => isBroken) || ('pool' in job && job.pool.atomic && !hasSucceeded(ran));
}

/** Runs a job, and works out what it has changed in its medium. */
async function attempt(context: EngineContext, medium: Medium, job: Job, page: Page) {
  let ran = await runJob(context, medium, job);
  const files = mustNotStay(job, ran)
    ? []
    : await medium.fileWrites().catch((error: unknown) => {
        ran = failedLate(ran, error);
        return [];
      });
  const { parts, notes } = medium.record;
  const isEmpty = mustNotStay(job, ran) || (medium.record.isEmpty && files.length === 0);
  const changes = isEmpty ? NO_CHANGES : await changesOf(context.store, { parts, notes: { ...notes, files } }, page);
  const foreseen = (): Promise<Foreseen> => foresee(context.store, isEmpty ? [] : parts, files, medium.insertIds);
  return { ...ran, changes, foreseen, halt: ran.steps.at(-1)?.halt, files };
}

/** Rehearses a job or, unless `mayPretend`, lets it only read. `hasActed` is false where a real run would do the same. */
export async function pretend(
  context: EngineContext,
  job: Job,
  mayPretend: boolean,
  page: Page,
): Promise<Attempt & { hasActed: boolean }> {
  await using medium = new PretendMedium(context, mayPretend);
  const result = await attempt(context, medium, job, page);
  return { ...result, hasActed: medium.hasActed || result.files.length > 0 };
}

export function ledgerFor(context: EngineContext, job: Job): Ledger {
  if ('call' in job) {
    const { call, lookup } = job;
    const names = {
      unit: addressOf(lookup?.signature?.unit ?? call.unit),
      command: lookup?.signature?.command?.name ?? call.command,
    };
    return new Ledger(context.store, startOf(context, call, names));
  }
  const commands = [...new Set(job.pool.steps.map(({ unit, command }) => `${addressOf(unit)}.${command.trim()}`))];
  const params = JSON.stringify({ steps: job.pool.steps.length, commands });
  const ledger = new Ledger(
    context.store,
    startOf(context, { params, files: [], rehearse: false }, { unit: '', command: POOL }),
  );
  ledger.record.notes.commands = commands;
  return ledger;
}

export type Conditions = WriteLimits & {
  ledger?: Ledger;
  /** Its last word before the writes become final. With false they are taken back. */
  accepts?(found: Attempt): Promise<boolean>;
  /** Is written in the transaction that makes them final. */
  also?(db: Queryable, performed: Performed): Promise<void>;
};

export type Performed = Attempt & {
  effects: Effects;
  /** It was not accepted, or it met a write that a row limit cannot count. */
  isRejected: boolean;
  /** What the agent is told of writes that did not stay. */
  remark?: string;
  /** The journal's entry with its record, if it began to write. */
  entryId: number | undefined;
};

function remarkOn(left: Changes | undefined): string {
  if (!left)
    return 'The database cannot be reached just now. What was written will be taken back as soon as it can be; see Activity before you repeat it';
  if (isUnchanged(left)) return 'Nothing was changed: what had been written was taken back';
  const stays = [
    ...left.tables.map(({ table }) => `rows of ${table} that others have used since`),
    ...(left.unrecorded ?? []),
  ];
  return `What had been written was taken back, except for ${stays.join(', ')}; see Activity`;
}

/** Runs a job for real, all or nothing. */
export async function perform(
  context: EngineContext,
  job: Job,
  page: Page,
  conditions: Conditions = {},
): Promise<Performed> {
  const { store, recovery } = context;
  const { ledger = ledgerFor(context, job), accepts, also } = conditions;
  const started = performance.now();
  const medium = new RealMedium(context, ledger, conditions);
  const endOfJob = ({ steps, stopped }: Ran): CallEnd => ({
    ...endOf(steps.at(-1) as Step),
    ...(stopped && { verdict: 'timed_out' }),
    ms: Math.round(performance.now() - started),
  });
  try {
    let found = await attempt(context, medium, job, page);
    let isRejected = found.halt?.verdict === 'waiting';
    try {
      isRejected ||= !mustNotStay(job, found) && (await accepts?.(found)) === false;
      if (!isRejected && !mustNotStay(job, found)) {
        if (found.files.length > 0) medium.requireOpen();
        await writeRecordedFiles(store, ledger, found.files);
        const { changes } = found;
        const kept = { ...found, isRejected, entryId: ledger.id };
        const written = ledger.id === undefined || isUnchanged(changes) ? undefined : { call: ledger.id, ...changes };
        const isAnnounced = hasSucceeded(found) && !closedGate(store);
        const events = isAnnounced ? await addOperationEvent(store, context.actor.id, 'AGENT_TOOL_RUN') : [];
        const effects = await keepWrites(store, ledger, endOfJob(found), changes, {
          marked: [...medium.markedTables, ...events],
          also: also && ((db) => also(db, { ...kept, effects: { written } })),
        });
        if (ledger.id !== undefined) await recovery.prune(ledger.record.bytes > MIB / 10 || found.files.length > 0);
        return { ...kept, effects };
      }
    } catch (error) {
      found = { ...found, ...failedLate(found, error) };
    }
    const entryId = ledger.id;
    const end: CallEnd = isRejected ? { ...endOfJob(found), verdict: 'waiting', reason: '' } : endOfJob(found);
    const remark = entryId === undefined ? undefined : remarkOn(await recovery.rollBack(ledger, end));
    return { ...found, effects: {}, isRejected, entryId, remark };
  } catch (error) {
    if (ledger.id !== undefined)
      await recovery.rollBack(ledger, { verdict: 'crashed', reason: messageOf(error), ms: 0 });
    throw error;
  } finally {
    await medium[Symbol.asyncDispose]();
    if (!conditions.ledger) await ledger.close();
  }
}
