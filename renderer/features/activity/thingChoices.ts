import { History, Search } from 'lucide-react';
import type { FoundThing } from '../../../shared/api/thingHistory.ts';
import { call } from '../../platform/api.ts';
import { formatMoment } from '../../ui/calls/format.ts';
import type { Choice } from '../../ui/choices.ts';
import { describeThing } from '../undo/describe.ts';
import { tableWord } from '../undo/shopWords.ts';
import { findThing, showHistory } from '../undo/state.ts';
import { t } from './messages.ts';

/** The key of the choice that widens the search. */
export const WHOLE_SHOP = 'wholeShop';

export function factsOf({ table, name, code, isGone }: FoundThing): string[] {
  return [name ? tableWord(table) : '', (name && code) || '', isGone ? t('isGone') : ''].filter(Boolean);
}

/** What a text finds, each leading to its history. A search that is not thorough offers to be, where it may have missed some. */
export async function thingChoices(text: string, isThorough: boolean, signal: AbortSignal): Promise<Choice[]> {
  const { things, isPartial, hasMore } = await call(
    'history.find',
    { text, isThorough, limit: isThorough ? 40 : 8 },
    { signal },
  );
  const choices = things.map((thing) => ({
    key: `thing:${thing.table}:${thing.id}`,
    label: describeThing(thing),
    place: [
      ...factsOf(thing),
      ...(thing.changedAt ? [t('changedAt', { when: formatMoment(thing.changedAt) })] : []),
    ].join(' · '),
    icon: History,
    run: () => showHistory(thing),
  }));
  const wider = { key: WHOLE_SHOP, label: t('searchWholeShop', { text }), icon: Search, run: () => findThing(text) };
  return !isThorough && (isPartial || hasMore) ? [...choices, wider] : choices;
}
