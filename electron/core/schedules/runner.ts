import type { RunnerKind, Schedules } from '../../../shared/api/schedules.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { logError } from '../../base/log.ts';
import { explainDatabaseError } from '../database/databaseErrors.ts';
import { sql } from '../database/sql.ts';
import { closedGate } from '../store/gates.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import { databaseNow, readSchedules, type ScheduleRow, timeAfter } from './rows.ts';
import { type RunParts, runOnce } from './runOnce.ts';

export const LOOK_EVERY_MS = 15_000;
/** How long a closing process lets a run go on. */
const GRACE_MS = 10_000;
/** A clock that is set back by more than this was wrong, and so is what was planned by it. */
const CORRECTION_MS = 24 * 3_600_000;
/** How long a runner's last look counts as a sign of life. Cron may start its runner only every few minutes. */
const ALIVE_SECONDS: Record<RunnerKind, number> = { server: 60, host: 60, cron: 16 * 60 };

/** A database that is away, or a run that is not over, is met again at the next look. */
function logUnexpected(error: unknown): void {
  const isPassing = error instanceof Refusal ? ['busy', 'cancelled'].includes(error.code) : explainDatabaseError(error);
  if (!isPassing) logError(error);
}

export async function readRunners(store: Store): Promise<Schedules['runners']> {
  const rows = await store.own.rows<{ kind: RunnerKind; ago: unknown }>(
    sql`SELECT kind, CAST(UNIX_TIMESTAMP() AS SIGNED) - seen_at AS ago FROM {DBNICK}_toolroom_runner ORDER BY kind DESC`,
  );
  return rows
    .map(({ kind, ago }) => ({ kind, secondsAgo: Number(ago) }))
    .filter(({ kind, secondsAgo }) => secondsAgo >= 0 && secondsAgo <= ALIVE_SECONDS[kind]);
}

export async function forgetRunner({ own }: Store, kind: RunnerKind): Promise<void> {
  await own.run(sql`DELETE FROM {DBNICK}_toolroom_runner WHERE kind = ${kind}`);
}

async function planAgain(store: Store, { id, cron, nextAt }: ScheduleRow, now: number): Promise<void> {
  await store.db.run(sql`
    UPDATE {DBNICK}_toolroom_schedule SET next_at = ${timeAfter(store, cron, now)}, planned_at = ${now}
    WHERE id = ${id} AND next_at = ${nextAt} AND cron = ${cron}`);
}

type Looking = {
  /** Absent for a window, which leaves no sign of life: it is no promise for the night. */
  kind?: RunnerKind;
  clock?: (store: Store) => Promise<number>;
  /** No further run starts once it has aborted. */
  closing?: AbortSignal;
};

/** Makes the runs that are due, one after another, and gives their schedules' ids. Any number of processes may do so at once. */
export async function runDue(parts: RunParts, { kind, clock = databaseNow, closing }: Looking = {}): Promise<number[]> {
  const { store } = parts;
  if (!store.hasState || !isLiveFolder(store)) return [];
  const beat = async (): Promise<unknown> =>
    kind && store.db.run(sql`REPLACE INTO {DBNICK}_toolroom_runner VALUES (${kind}, UNIX_TIMESTAMP())`);
  await beat();
  const began = await clock(store);
  const due = await readSchedules(
    store,
    sql`next_at <= ${began} OR (next_at IS NOT NULL AND planned_at > ${began + CORRECTION_MS})`,
  );
  const heartbeat = setInterval(() => beat().catch(logUnexpected), LOOK_EVERY_MS).unref();
  const ran: number[] = [];
  for (const schedule of due.sort((a, b) => Number(a.nextAt) - Number(b.nextAt))) {
    if (closing?.aborted || closedGate(store)) break;
    try {
      if (Number(schedule.nextAt) > began) await planAgain(store, schedule, began);
      else if (await runOnce(parts, schedule, schedule.nextAt, Math.max(began, await clock(store))))
        ran.push(schedule.id);
    } catch (error) {
      logUnexpected(error);
    }
  }
  clearInterval(heartbeat);
  return ran;
}

/** Aborts a while after `closing` has. */
export function afterGrace(closing: AbortSignal): AbortSignal {
  const stop = new AbortController();
  closing.addEventListener('abort', () => setTimeout(() => stop.abort(), GRACE_MS).unref());
  return stop.signal;
}

/** Looks for due runs for as long as a server or a window has the store open. Gives the way to stop. */
export function keepRunning(parts: RunParts, kind?: RunnerKind): () => Promise<void> {
  const closing = new AbortController();
  const signal = afterGrace(closing.signal);
  let looking: Promise<unknown> | undefined;
  const look = (): void => {
    looking ??= runDue({ ...parts, signal }, { kind, closing: closing.signal })
      .catch(logUnexpected)
      .finally(() => {
        looking = undefined;
      });
  };
  const timer = setInterval(look, LOOK_EVERY_MS).unref();
  // A window may have been opened only to test its connection.
  if (kind) look();
  return async () => {
    clearInterval(timer);
    closing.abort();
    await looking;
    if (kind) await forgetRunner(parts.store, kind).catch(logUnexpected);
  };
}
