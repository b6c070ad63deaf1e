import { clientOf } from '../../electron/client/direct.ts';
import type { App } from '../../electron/core/api/app.ts';
import { userIdOfLogin } from '../../electron/core/people/actor.ts';
import { SAMPLE_HOST } from '../../shared/web/hosts.ts';

const RATES = { unit: 'MELBIS_AGENT_CURRENCY', command: 'CmdRates' };

const PRICES = {
  unit: 'TOOLROOM_AGENT_PRODUCT',
  command: 'CmdPriceImport',
  params: JSON.stringify({ match_by: 'code_prov' }),
  rowsUrl: {
    url: `https://${SAMPLE_HOST}/prices.csv`,
    columns: { code: 'Article', price: 'Retail price', pprice: 'Your price', how: 'In stock' },
    numbers: ['price', 'pprice', 'how'],
  },
};

/** Paused, so that the demo changes only when someone asks it to. Both read files that Toolroom serves itself. */
export async function addSchedules(app: App): Promise<void> {
  const userId = await userIdOfLogin(app.store, 'manager');
  const manager = clientOf(app, { userId, door: 'cli', client: 'toolroom', isDirect: true });
  for (const [name, cron, call] of [
    ['Sample: currency rates', '0 2 * * *', RATES],
    ['Sample: supplier’s price list', '30 6 * * 1-5', PRICES],
  ] as const)
    await manager.call('schedules.add', { name, cron, work: { call }, isPaused: true });
}
