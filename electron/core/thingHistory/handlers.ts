import type { thingHistoryApi } from '../../../shared/api/thingHistory.ts';
import { inLane } from '../activity/slowReads.ts';
import type { Context, Handlers } from '../store/context.ts';
import { Names } from '../things/names.ts';
import type { UndoParts } from '../undo/undo.ts';
import { findThings } from './find.ts';
import { historyOfThing, historySince } from './ofThing.ts';
import { type Reader, readerOf } from './sight.ts';
import { loadChanges } from './sources.ts';
import { viewOf } from './view.ts';

/** How long an answer waits for the calls that are not in the index yet. An agent pays dearly for asking again. */
const WAIT_MS = { person: 2000, agent: 20_000 };

function fromIndex<Asked extends object, Answer>(
  answer: (context: Context, names: Names, reader: Reader, asked: Asked) => Promise<Answer>,
): (asked: Asked, context: Context<UndoParts>) => Promise<Answer & { unreadCalls: number }> {
  return async (asked, context) => {
    const waitMs = 'waits' in asked && !asked.waits ? 0 : WAIT_MS[context.caller.isAgent ? 'agent' : 'person'];
    const unreadCalls = await context.thingIndex.catchUp(waitMs);
    const names = await inLane(context, 'things', () => Names.read(context.store));
    return { ...(await answer(context, names, await readerOf(context, names), asked)), unreadCalls };
  };
}

export const thingHistoryHandlers: Handlers<typeof thingHistoryApi, UndoParts> = {
  'history.find': fromIndex(findThings),
  'history.ofThing': fromIndex(historyOfThing),
  'history.since': fromIndex(historySince),
  'changes.view': ({ source, ...asked }, context) =>
    inLane(context, 'changes', async () =>
      viewOf(await context.php.admit(() => loadChanges(context, source), context.signal), asked),
    ),
};
