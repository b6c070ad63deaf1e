import type { AllowedHost } from '../../../shared/web/hosts.ts';
import { type Queryable, sql } from '../database/sql.ts';

/** The owner's list: of one tool, by its address, or of all. */
export async function readAllowedHosts(db: Pick<Queryable, 'rows'>, unit?: string): Promise<AllowedHost[]> {
  const rows = await db.rows<AllowedHost>(sql`
    SELECT unit, host, may_send AS maySend FROM {DBNICK}_toolroom_web_host
    WHERE ${unit === undefined ? sql`TRUE` : sql`unit = ${unit}`} ORDER BY unit, host`);
  return rows.map((row) => ({ ...row, maySend: Boolean(Number(row.maySend)) }));
}
