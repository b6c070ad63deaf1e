import { pick } from 'es-toolkit';
import { requireRight } from '../../../shared/access/rights.ts';
import type { Schedule, schedulesApi } from '../../../shared/api/schedules.ts';
import { say } from '../../../shared/schedules/wordings.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { idList, raw, type Sql, sql } from '../database/sql.ts';
import { stepsOf } from '../guards/requests.ts';
import type { Handlers } from '../store/context.ts';
import { closedGate } from '../store/gates.ts';
import { isLiveFolder, type Store } from '../store/store.ts';
import { addSchedule, proposeSchedule } from './add.ts';
import { readLastRun } from './lastRun.ts';
import { databaseNow, readSchedules, requireSchedule, timeAfter, visibleTo } from './rows.ts';
import { readRunners, runDue } from './runner.ts';
import { type RunParts, runOnce } from './runOnce.ts';

async function listSchedules(store: Store, chosen: Sql): Promise<Schedule[]> {
  const schedules: Schedule[] = [];
  for (const row of await readSchedules(store, chosen))
    schedules.push({
      ...pick(row, ['name', 'cron', 'userId', 'login', 'nextAt']),
      steps: stepsOf({ schedule: row }),
      lastRun: await readLastRun(store, row.id),
    });
  return schedules;
}

export const schedulesHandlers: Handlers<typeof schedulesApi, RunParts> = {
  async 'schedules.list'(_input, { store, actor }) {
    const [schedules, now, runners] = await Promise.all([
      listSchedules(store, visibleTo(actor)),
      databaseNow(store),
      readRunners(store),
    ]);
    return { schedules, now, runners, timeZone: store.config.MELBIS_TIME_ZONE, closed: closedGate(store) };
  },
  async 'schedules.add'({ userId, isPaused, ...schedule }, context) {
    const { actor } = context;
    if (userId !== undefined && userId !== actor.id) {
      requireRight(actor, 'saveModules');
      requireRight(actor, 'saveRegistry');
    }
    return addSchedule(context, schedule, userId ?? actor.id, isPaused);
  },
  async 'schedules.change'({ name, cron, isPaused }, { store, actor }) {
    const schedule = await requireSchedule(store, actor, name);
    const now = await databaseNow(store);
    const next = timeAfter(store, cron ?? schedule.cron, now);
    // A run that is due stays due, unless the time itself changes.
    const running = cron === undefined || cron === schedule.cron ? sql`COALESCE(next_at, ${next})` : sql`${next}`;
    const paused = isPaused === undefined ? sql`next_at IS NULL` : raw(String(isPaused));
    await store.own.run(sql`
      UPDATE {DBNICK}_toolroom_schedule
      SET next_at = IF(${paused}, NULL, ${running}), cron = COALESCE(${cron ?? null}, cron), planned_at = ${now}
      WHERE id = ${schedule.id}`);
    return null;
  },
  async 'schedules.remove'({ name }, { store, actor }) {
    const { id } = await requireSchedule(store, actor, name);
    await store.db.transaction(async (db) => {
      await db.run(sql`DELETE FROM {DBNICK}_toolroom_schedule WHERE id = ${id}`);
      await db.run(sql`DELETE FROM {DBNICK}_toolroom_schedule_run WHERE schedule_id = ${id}`);
    });
    return null;
  },
  async 'schedules.runNow'({ name }, context) {
    const { store, actor } = context;
    await runOnce(context, await requireSchedule(store, actor, name), null, await databaseNow(store));
    return null;
  },
  async 'schedules.runDue'(_input, context) {
    const { store, signal } = context;
    if (!isLiveFolder(store)) throw new Refusal('denied', say.folderIsCopy);
    const ran = await runDue(context, { kind: 'cron', closing: signal });
    return listSchedules(store, sql`id IN (${idList(ran)})`);
  },
  'schedules.propose': (schedule, context) => proposeSchedule(context, schedule),
};
