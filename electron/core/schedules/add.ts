import { attempt } from 'es-toolkit';
import type { HeldRequest } from '../../../shared/api/approvals.ts';
import type { NewSchedule, ScheduledWork } from '../../../shared/api/schedules.ts';
import { callRequest } from '../../../shared/api/tools.ts';
import { isRecord } from '../../../shared/registry/fields.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { say } from '../../../shared/schedules/wordings.ts';
import type { RowsUrl } from '../../../shared/sheets/mapping.ts';
import { withMembers } from '../../../shared/util/exactJson.ts';
import { limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { admitCall } from '../engine/admitCall.ts';
import type { EngineContext } from '../engine/context.ts';
import { checkReferences } from '../engine/poolReferences.ts';
import { lookUpStep } from '../engine/runStep.ts';
import type { CallLookup } from '../engine/signature.ts';
import { conclude, hold, stepsOf } from '../guards/requests.ts';
import { fieldFor, requireNotTyped } from '../sheets/fileCall.ts';
import { lackingLine } from '../web/addressRule.ts';
import { readAllowedHosts } from '../web/allowedHosts.ts';
import { say as webSay } from '../web/wordings.ts';
import { databaseNow, insertSchedule, requireRoomFor, timeAfter } from './rows.ts';

/** Stands in for the rows that each run fetches. The engine says what is wrong with fields that are no object. */
function withSampleRow(params: string, source: RowsUrl | undefined, { signature }: CallLookup): string {
  const [, typed] = attempt(() => JSON.parse(params));
  if (!source || !signature?.command || !isRecord(typed)) return params;
  const field = fieldFor(signature.command.fields, source.field);
  requireNotTyped(typed, field);
  return withMembers(params, [[field, '[{}]']]);
}

async function requireHostAllowed({ store }: EngineContext, unit: string, url: string): Promise<void> {
  const lacking = lackingLine(await readAllowedHosts(store.own, unit), new URL(url));
  if (lacking) throw new Refusal('denied', webSay.notAllowed(unit, lacking));
}

/** Refuses now what every run would be refused for, so that nobody learns of a typing mistake in the morning. */
async function requireRunnable(context: EngineContext, work: ScheduledWork, userId: number): Promise<void> {
  if (Buffer.byteLength(JSON.stringify(work)) > limits.scheduleBytes)
    throw new Refusal('too_large', say.tooLarge(limits.scheduleBytes / 1024));
  if ('pool' in work) checkReferences(work.pool.steps);
  for (const { unit, command, params } of 'call' in work ? [work.call] : work.pool.steps) {
    const lookup = await lookUpStep(context, { unit, command }, userId);
    const rowsUrl = 'call' in work ? work.call.rowsUrl : undefined;
    const request = { unit, command, params: withSampleRow(params, rowsUrl, lookup) };
    const call = await admitCall(context.store, lookup, callRequest.parse(request));
    // A step's fields may quote an earlier answer, which only a run has.
    const isUnknowable = call.verdict === 'bad_fields' && 'pool' in work && params.includes('"@');
    if (call.verdict !== 'admitted' && !isUnknowable) throw new Refusal('invalid', say.wouldFail(call.message));
    if (rowsUrl) await requireHostAllowed(context, addressOf(call.unit), rowsUrl.url);
  }
}

async function plan(
  context: EngineContext,
  schedule: NewSchedule,
  userId: number,
): Promise<NewSchedule & { userId: number; nextAt: number; plannedAt: number }> {
  const { store } = context;
  const plannedAt = await databaseNow(store);
  const nextAt = timeAfter(store, schedule.cron, plannedAt);
  await requireRoomFor(store.own, schedule.name);
  await requireRunnable(context, schedule.work, userId);
  return { ...schedule, userId, nextAt, plannedAt };
}

export async function addSchedule(
  context: EngineContext,
  schedule: NewSchedule,
  userId: number,
  isPaused: boolean,
): Promise<number | null> {
  const planned = await plan(context, schedule, userId);
  const nextAt = isPaused ? null : planned.nextAt;
  await insertSchedule(context.store.own, { ...planned, nextAt });
  return nextAt;
}

/** Leaves an agent's schedule for a person to start. A later one of the same name takes its place. */
export async function proposeSchedule(context: EngineContext, schedule: NewSchedule): Promise<number> {
  const { store, caller, actor } = context;
  await plan(context, schedule, actor.id);
  if (stepsOf({ schedule }).some(({ isCut }) => isCut)) throw new Refusal('too_large', say.tooLongToShow);
  const { name, cron } = schedule;
  const shown = { heldBy: 'schedule', schedule: { name, cron, timeZone: store.config.MELBIS_TIME_ZONE } } as const;
  return hold(store, { work: { schedule }, caller }, shown, null, `schedule ${name}`);
}

/** `context` is the approver's. The schedule runs as the employee who asked. */
export async function startProposed(
  context: EngineContext,
  request: HeldRequest,
  schedule: NewSchedule,
): Promise<void> {
  const planned = await plan(context, schedule, request.userId);
  await context.store.db.transaction(async (db) => {
    await insertSchedule(db, planned);
    await conclude(db, request, { state: 'approved', login: context.actor.login, answer: { scheduled: true } });
  });
}
