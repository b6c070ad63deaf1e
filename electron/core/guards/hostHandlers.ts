import type { webApi } from '../../../shared/api/web.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { didYouMean } from '../../../shared/util/nearest.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { hostFrom } from '../../../shared/web/hosts.ts';
import { sql } from '../database/sql.ts';
import type { Handlers } from '../store/context.ts';
import { requireState, type Store } from '../store/store.ts';
import { readAllowedHosts } from '../web/allowedHosts.ts';
import { say } from '../web/wordings.ts';
import { logGuardChange, requirePerson } from './setGuards.ts';

function lineFrom(given: { unit: string; host: string }): { unit: string; host: string } {
  const host = hostFrom(given.host);
  if (!host) throw new Refusal('invalid', say.badHost(given.host.slice(0, 100)));
  return { unit: addressOf(given.unit), host };
}

async function requireTool(store: Store, unit: string): Promise<void> {
  const rows = await store.db.rows<{ unit: string }>(sql`SELECT unit FROM {DBNICK}_agent_tool WHERE folder = 0`);
  const units = rows.map((row) => addressOf(row.unit));
  if (!units.includes(unit)) throw new Refusal('not_found', say.noTool(unit, didYouMean(unit, units)));
}

export const hostHandlers: Handlers<typeof webApi> = {
  'web.list': (_input, { store }) => readAllowedHosts(store.own),
  async 'web.allow'({ maySend, ...given }, context) {
    const { store, actor } = context;
    requirePerson(context);
    requireState(store);
    const { unit, host } = lineFrom(given);
    await requireTool(store, unit);
    await store.db.transaction(async (db) => {
      await db.run(sql`REPLACE INTO {DBNICK}_toolroom_web_host VALUES (${unit}, ${host}, ${maySend})`);
      await logGuardChange(db, actor, maySend ? 'allowSending' : 'allowHost', `${unit} → ${host}`.slice(0, 255));
    });
    return readAllowedHosts(store.db);
  },
  async 'web.deny'(given, context) {
    const { store, actor } = context;
    requirePerson(context);
    requireState(store);
    const { unit, host } = lineFrom(given);
    await store.db.transaction(async (db) => {
      const { affectedRows } = await db.run(
        sql`DELETE FROM {DBNICK}_toolroom_web_host WHERE unit = ${unit} AND host = ${host}`,
      );
      if (affectedRows === 0) throw new Refusal('not_found', say.notListed(unit, host));
      await logGuardChange(db, actor, 'denyHost', `${unit} → ${host}`.slice(0, 255));
    });
    return readAllowedHosts(store.db);
  },
};
