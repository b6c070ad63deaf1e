import { once } from 'es-toolkit';
import { z } from 'zod';
import { type QueryStep, queryStep, SQL_EXECUTE, SQL_SELECT } from '../../../shared/api/queries.ts';
import type { QueryReport } from '../../../shared/call/outcome.ts';
import { parsePlain } from '../../../shared/util/exactJson.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { messageOf, Refusal } from '../../../shared/util/refusal.ts';
import { NO_SUCH_TABLE, sqlErrorNumber } from '../database/databaseErrors.ts';
import type { BuiltIn, BuiltInResult, EngineContext } from '../engine/context.ts';
import type { StepResources } from '../engine/environment.ts';
import { haltReply, refusal } from '../engine/moduleReply.ts';
import { ModuleCall } from '../methods/moduleCall.ts';
import { Halt } from '../sql/session.ts';
import { readChoices } from './hiddenColumns.ts';
import { QueryRun } from './queryRun.ts';
import { realNameOf } from './tableList.ts';

const poolShape = z.object({ pool: z.array(z.unknown()).min(1).max(limits.poolSteps) });

const UNKNOWN_COLUMN = 1054;

async function explained({ store }: EngineContext, error: unknown): Promise<string> {
  const number = sqlErrorNumber(error);
  if (!number) return messageOf(error);
  const text = `SQL error ${number}: ${messageOf(error)}`;
  if (number === UNKNOWN_COLUMN) return `${text}. engine_db_tables with name lists the columns`;
  if (number !== NO_SUCH_TABLE) return text;
  const missing = /\.([^.']+)'/.exec(text)?.[1] ?? '';
  const real = await realNameOf(store, missing).catch(() => undefined);
  return `${text}. ${real ? `In SQL a table needs its prefix: write ${real}` : 'engine_db_tables lists the tables'}`;
}

function readSteps(params: string, mayWrite: boolean): QueryStep[] {
  const refuse = (why: string): never => {
    throw new Refusal('invalid', why);
  };
  if (Buffer.byteLength(params) > limits.sqlBytes)
    refuse(`A pool holds ${inMegabytes(limits.sqlBytes)} at most - split it`);
  const pool = poolShape.safeParse(parsePlain(params)).data?.pool;
  if (!pool)
    return refuse(`pool is a list of 1 to ${limits.poolSteps} steps, such as [{"do": "select", "sql": "SELECT 1"}]`);
  return pool.map((given, at) => {
    const { data: step, error } = queryStep.safeParse(given);
    const kinds = queryStep.options.map(({ shape }) => shape.do.value).join(', ');
    const [{ path = [], message = '' } = {}] = error?.issues ?? [];
    if (!step)
      return refuse(
        `Step ${at + 1}: ${path[0] === 'do' ? `do is one of ${kinds}` : `${path.join('.')} ${message}`.trim()}`,
      );
    const isReading = step.do === 'select' || step.do === 'dependent';
    return mayWrite || isReading
      ? step
      : refuse(`Step ${at + 1}: ${SQL_SELECT} takes select and dependent. ${step.do} is a step of ${SQL_EXECUTE}`);
  });
}

/** How long a step may take, when its pool has `leftMs` left, and what is said if it takes longer. */
function timeFor(step: QueryStep, leftMs: number, poolSeconds: number): [number, string] {
  return step.do === 'select' && limits.sqlReadMs < leftMs
    ? [
        limits.sqlReadMs,
        `It was stopped after ${limits.sqlReadMs / 1000} s, because a slow statement holds up the shop's orders. Narrow it, or use indexed columns`,
      ]
    : [
        leftMs,
        `It was stopped after ${poolSeconds} s, which is all that a pool may take. Narrow its statements, or split it`,
      ];
}

/** Ending the session stops the statement on the server too. */
async function withinTime<T>(
  { signal }: EngineContext,
  { session }: StepResources,
  [ms, tooSlow]: [ms: number, tooSlow: string],
  work: () => Promise<T>,
): Promise<T> {
  let stopped: Halt | undefined;
  const stop = (halt: Halt): void => {
    stopped = halt;
    void session.end().catch(() => {});
  };
  const cancel = (): void => stop(new Halt('cancelled', 'The call was cancelled'));
  const timer = setTimeout(() => stop(new Halt('timed_out', tooSlow)), ms);
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    return await work();
  } catch (error) {
    throw stopped ?? error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

async function runPool(
  context: EngineContext,
  resources: StepResources,
  userId: number,
  params: string,
  mayWrite: boolean,
): Promise<BuiltInResult> {
  const { store } = context;
  const { session, locker } = resources;
  const call = new ModuleCall(store, session, locker);
  const report: QueryReport = { steps: [], changed: [], unlocked: [] };
  let current: QueryReport['steps'][number] | undefined;
  try {
    const steps = readSteps(params, mayWrite);
    const run = new QueryRun(
      call,
      { store, catalog: session.catalog, choices: once(() => readChoices(store)) },
      userId,
    );
    const seconds = store.settings.timeLimitSeconds;
    const deadline = performance.now() + seconds * 1000;
    for (const [at, step] of steps.entries()) {
      current = { num: at + 1, do: step.do, name: step.name };
      report.steps.push(current);
      const time = timeFor(step, deadline - performance.now(), seconds);
      Object.assign(current, await withinTime(context, resources, time, () => run.run(step, at + 1)));
      if (run.tables.reduce((sum, { jsonl }) => sum + jsonl.length, 0) > limits.answerBytes)
        throw new Refusal(
          'too_large',
          `The rows come to more than ${inMegabytes(limits.answerBytes)} - read them in pages`,
        );
    }
    report.unlocked = [...run.locked];
    // A workspace's lock would outlive the call.
    if (run.locked.size > 0) await locker.release(report.unlocked, userId);
    await resources.finish();
    report.changed = [...session.changedTables];
    const reply = { ...refusal('done', ''), result: true, detail: JSON.stringify(report), tables: run.tables };
    return { reply, isBroken: false, halt: undefined, busyTables: [] };
  } catch (error) {
    await session.end();
    const halt = error instanceof Halt ? error : undefined;
    const why = await explained(context, error);
    if (current) current.error = why;
    const reply = halt
      ? haltReply(mayWrite ? SQL_EXECUTE : SQL_SELECT, halt)
      : refusal(current ? 'module_refused' : 'bad_fields', current ? `Step ${current.num}: ${why}` : why);
    const steps = report.steps.map(({ table: _notKept, ...step }) => step);
    return {
      reply: { ...reply, detail: JSON.stringify({ ...report, steps }) } as BuiltInResult['reply'],
      isBroken: true,
      halt,
      busyTables: call.busyTables,
    };
  }
}

/** Pools of SQL steps run as commands do, so they are rehearsed, guarded, recorded and undone like any call. */
export const queryCommands: Record<string, BuiltIn> = {
  [SQL_SELECT]: {
    right: 'selectSql',
    run: (context, resources, userId, params) => runPool(context, resources, userId, params, false),
  },
  [SQL_EXECUTE]: {
    right: 'executeSql',
    run: (context, resources, userId, params) => runPool(context, resources, userId, params, true),
  },
};
