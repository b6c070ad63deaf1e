import { Slots } from '../../base/slots.ts';
import type { Context } from '../store/context.ts';
import type { Store } from '../store/store.ts';

const BUSY = {
  en: 'Too many searches are under way. Try again in a moment.',
  ru: 'Сейчас идёт слишком много поисков. Повторите чуть позже.',
  uk: 'Зараз триває забагато пошуків. Повторіть трохи згодом.',
};

const lanes = new WeakMap<Store, Map<string, Slots>>();

/** Runs the long reads of one kind one at a time, so that they never take all the connections that writes need too. */
export function inLane<T>(
  { store, signal }: Pick<Context, 'store' | 'signal'>,
  kind: 'journal' | 'things' | 'changes',
  read: () => Promise<T>,
): Promise<T> {
  const ofStore = lanes.get(store) ?? new Map<string, Slots>();
  const lane = ofStore.get(kind) ?? new Slots({ size: 1, maxWaiting: 100, maxWaitMs: 60_000, busyMessage: BUSY });
  lanes.set(store, ofStore.set(kind, lane));
  return lane.run(read, signal);
}
