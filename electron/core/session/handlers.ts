import { holds } from '../../../shared/access/rights.ts';
import type { Session, sessionApi } from '../../../shared/api/session.ts';
import { version } from '../../base/paths.ts';
import { sql } from '../database/sql.ts';
import { featureTables } from '../registry/featureTables.ts';
import type { Handlers } from '../store/context.ts';
import { isLiveFolder } from '../store/store.ts';
import { findHostProblems } from './hostProblems.ts';

export const sessionHandlers: Handlers<typeof sessionApi> = {
  'session.hostProblems': (_input, { store }) => findHostProblems(store),
  async 'session.get'(_input, { store, actor, caller }) {
    const [group, tools] = await Promise.all([
      store.db.first<NonNullable<Session['group']>>(
        sql`SELECT id, skey, name FROM {DBNICK}_user_group WHERE id = ${actor.groupIds[0] ?? 0}`,
      ),
      store.db.first<{ count: string }>(
        sql`SELECT COUNT(*) AS count FROM {DBNICK}_agent_tool WHERE folder = 0 AND unit <> ''`,
      ),
    ]);
    return {
      actor,
      group: group ?? null,
      store: {
        key: store.key,
        name: store.name,
        isDemo: store.config.TOOLROOM_DEMO,
        version: store.version,
        database: store.address.database ?? '',
        isLiveFolder: isLiveFolder(store),
        hasState: store.hasState,
        tables: featureTables(store),
      },
      toolCount: holds(actor, 'listTools') ? Number(tools?.count) : null,
      isDirect: caller.isDirect,
      scope: caller.scope,
      build: version,
    };
  },
};
