import type { undoApi } from '../../../shared/api/undo.ts';
import { MIB } from '../../../shared/util/limits.ts';
import type { Handlers } from '../store/context.ts';
import { readLimits, setLimits, usedBytes } from '../writes/retention.ts';
import { type UndoParts, undo } from './undo.ts';

export const undoHandlers: Handlers<typeof undoApi, UndoParts> = {
  'undo.run': (request, context) => context.php.admit(() => undo(context, request), context.signal),
  async 'undo.limits'(_input, { store, recovery }) {
    await recovery.prune();
    return { ...(await readLimits(store.own)), usedMegabytes: (await usedBytes(store.own)) / MIB };
  },
  'undo.setLimits': (limits, { store }) => setLimits(store.own, limits),
};
