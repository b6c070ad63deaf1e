import { type Queryable, sql } from '../../electron/core/database/sql.ts';
import { SAMPLE_HOST } from '../../shared/web/hosts.ts';

/** The tools that read the files of `web/`. The demo allows no other host. */
const READERS = ['MELBIS_AGENT_CURRENCY', 'TOOLROOM_AGENT_PRODUCT'];

export async function addWebHosts(db: Queryable): Promise<void> {
  for (const unit of READERS)
    await db.run(sql`INSERT INTO {DBNICK}_toolroom_web_host VALUES (${unit}, ${SAMPLE_HOST}, 0)`);
}
