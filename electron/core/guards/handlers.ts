import { holds } from '../../../shared/access/rights.ts';
import type { guardsApi } from '../../../shared/api/guards.ts';
import type { Handlers } from '../store/context.ts';
import { readGuardLog, readGuards } from './guards.ts';
import { waitingIds } from './requests.ts';
import { setGuards } from './setGuards.ts';

export const guardsHandlers: Handlers<typeof guardsApi> = {
  async 'guards.get'(_input, { store, actor }) {
    const [guards, ids] = await Promise.all([
      readGuards(store),
      holds(actor, 'saveRegistry') ? waitingIds(store.own) : [],
    ]);
    return { ...guards, waiting: ids.length, newestWaiting: ids.at(-1) ?? 0 };
  },
  async 'guards.set'(changes, context) {
    await setGuards(context, changes);
    return readGuards(context.store);
  },
  'guards.log': (_input, { store }) => readGuardLog(store),
};
