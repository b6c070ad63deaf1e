import { type Actor, holds } from '../../../shared/access/rights.ts';
import type { NewSchedule, ScheduledWork } from '../../../shared/api/schedules.ts';
import { nextTime } from '../../../shared/schedules/cron.ts';
import { say } from '../../../shared/schedules/wordings.ts';
import { limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { type Queryable, type Sql, sql } from '../database/sql.ts';
import type { Store } from '../store/store.ts';

export type ScheduleRow = NewSchedule & {
  id: number;
  userId: number;
  login: string;
  nextAt: number | null;
  plannedAt: number;
};

/** Every runner goes by the database's clock, so a laptop whose own is wrong fires nothing early. */
export async function databaseNow({ db }: Store): Promise<number> {
  return Number((await db.first<{ now: unknown }>(sql`SELECT UNIX_TIMESTAMP() AS now`))?.now) * 1000;
}

export function timeAfter({ config }: Store, cron: string, after: number): number {
  return nextTime(cron, config.MELBIS_TIME_ZONE, after);
}

export function visibleTo(actor: Actor): Sql {
  return holds(actor, 'saveRegistry') ? sql`TRUE` : sql`user_id = ${actor.id}`;
}

export async function readSchedules(store: Store, chosen: Sql): Promise<ScheduleRow[]> {
  const rows = await store.own.rows<Omit<ScheduleRow, 'work'> & { work: string }>(sql`
    SELECT id, name, cron, user_id AS userId, work, next_at AS nextAt, planned_at AS plannedAt,
      COALESCE((SELECT login FROM {DBNICK}_user u WHERE u.id = user_id), CONCAT('#', user_id)) AS login
    FROM {DBNICK}_toolroom_schedule WHERE ${chosen} ORDER BY name`);
  return rows.map((row) => ({
    ...row,
    work: JSON.parse(row.work) as ScheduledWork,
    nextAt: row.nextAt === null ? null : Number(row.nextAt),
    plannedAt: Number(row.plannedAt),
  }));
}

export async function requireSchedule(store: Store, actor: Actor, name: string): Promise<ScheduleRow> {
  const [schedule] = await readSchedules(store, sql`name = ${name} AND ${visibleTo(actor)}`);
  if (!schedule) throw new Refusal('not_found', say.noSchedule(name));
  return schedule;
}

export async function requireRoomFor(db: Queryable, name: string): Promise<void> {
  const [row] = await db.rows<{ total: unknown; namesakes: unknown }>(
    sql`SELECT COUNT(*) AS total, SUM(name = ${name}) AS namesakes FROM {DBNICK}_toolroom_schedule`,
  );
  if (Number(row?.namesakes) > 0) throw new Refusal('conflict', say.nameTaken(name));
  if (Number(row?.total) >= limits.schedules) throw new Refusal('too_large', say.tooMany(limits.schedules));
}

export async function insertSchedule(
  db: Queryable,
  { name, cron, work, userId, nextAt, plannedAt }: Omit<ScheduleRow, 'id' | 'login'>,
): Promise<void> {
  const { affectedRows } = await db.run(sql`
    INSERT IGNORE INTO {DBNICK}_toolroom_schedule (name, cron, user_id, work, next_at, planned_at)
    VALUES (${name}, ${cron}, ${userId}, ${JSON.stringify(work)}, ${nextAt}, ${plannedAt})`);
  if (affectedRows === 0) throw new Refusal('conflict', say.nameTaken(name));
}
