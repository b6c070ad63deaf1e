import type { undoApi } from '../../../shared/api/undo.ts';
import { MIB } from '../../../shared/util/limits.ts';
import { NO_CHANGES } from '../../../shared/writes/changes.ts';
import type { Handlers } from '../store/context.ts';
import { readLimits, setLimits, usedBytes } from '../writes/retention.ts';
import { readRecord } from '../writes/storedRecord.ts';
import { changesOf, pageFor } from '../writes/summary.ts';
import { readCall } from './chooseCalls.ts';
import { recordedTables, rowHistory } from './rowHistory.ts';
import { type UndoParts, undo } from './undo.ts';

export const undoHandlers: Handlers<typeof undoApi, UndoParts> = {
  async 'undo.changes'({ call, skip }, { store, actor }) {
    const { written, isKept, verdict, steps } = await readCall(store, actor, call);
    const page = pageFor(actor, skip);
    const isRead = verdict === 'running' || (isKept && page);
    return {
      call,
      ...(isRead ? await changesOf(store, await readRecord(store.db, steps ?? [call]), page) : (written ?? NO_CHANGES)),
    };
  },
  'undo.run': (request, context) => context.php.admit(() => undo(context, request), context.signal),
  'undo.rowHistory': ({ table, key }, { store }) => rowHistory(store, table, key),
  'undo.tables': (_input, { store }) => recordedTables(store),
  async 'undo.limits'(_input, { store, recovery }) {
    await recovery.prune();
    return { ...(await readLimits(store.own)), usedMegabytes: (await usedBytes(store.own)) / MIB };
  },
  'undo.setLimits': (limits, { store }) => setLimits(store.own, limits),
};
