import { logError } from '../../electron/base/log.ts';
import { clientOf } from '../../electron/client/direct.ts';
import type { App } from '../../electron/core/api/app.ts';
import { sql } from '../../electron/core/database/sql.ts';
import { userIdOfLogin } from '../../electron/core/people/actor.ts';
import { OWNER_ID } from '../../shared/access/rights.ts';
import type { Login } from './people.ts';

const CLIENT = 'Sample agent';
const GUARDED = { unit: 'MELBIS_AGENT_KEY_VALUE', command: 'CmdValueRemove' };

async function runAsAgent(app: App, login: Login, unit: string, command: string, params: object): Promise<void> {
  const userId = await userIdOfLogin(app.store, login);
  const agent = clientOf(app, { userId, door: 'mcp', client: CLIENT, isDirect: true });
  await agent.call('tools.run', { unit, command, params: JSON.stringify(params) }, { conversation: `sample-${login}` });
}

/** Only while the command is marked: otherwise the call would really delete. */
async function askToRemove(app: App): Promise<void> {
  const value = await app.store.db.first<{ id: number }>(sql`
    SELECT id FROM {DBNICK}_key_value WHERE key_name = 'kPriority3' AND EXISTS (
      SELECT 1 FROM {DBNICK}_toolroom_ask_first a
      JOIN {DBNICK}_agent_tool_command c ON c.id = a.command_id JOIN {DBNICK}_agent_tool t ON t.id = c.tool_id
      WHERE c.name = ${GUARDED.command} AND t.unit = ${`${GUARDED.unit.toLowerCase()}.php`})`);
  if (value) await runAsAgent(app, 'developer', GUARDED.unit, GUARDED.command, { id: value.id, apply: true });
}

/** Really runs them: one finished conversation to undo, and one request that waits for the owner. */
export async function addAgentWork(app: App): Promise<void> {
  const rows = [
    { code: 'SAMPLE-00101', price: '17.90' },
    { code: 'SAMPLE-00102', price: '479.00' },
    { code: 'SAMPLE-00103', price: '149.90' },
  ];
  await runAsAgent(app, 'manager', 'TOOLROOM_AGENT_PRODUCT', 'CmdPriceImport', { rows });
  await runAsAgent(app, 'manager', 'MELBIS_AGENT_TASK', 'CmdNoteAdd', {
    task_id: 2,
    content: 'Sample: the first three prices are imported.',
  });
  const owner = clientOf(app, { userId: OWNER_ID, door: 'cli', client: CLIENT, isDirect: true });
  await owner.call('guards.set', { ask: [`${GUARDED.unit}.${GUARDED.command}`] });
  await askToRemove(app);
}

/** Asks again if the sample request has expired with nobody deciding it. A demo opens even where that fails. */
export async function renewSampleRequest(app: App): Promise<void> {
  const last = await app.store.db.first<{ state: string; expiresAt: string }>(
    sql`SELECT state, expires_at AS expiresAt FROM {DBNICK}_toolroom_held WHERE client = ${CLIENT} ORDER BY id DESC LIMIT 1`,
  );
  if (last?.state === 'waiting' && Number(last.expiresAt) < Date.now()) await askToRemove(app).catch(logError);
}
