import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { requestsQuery } from '../features/approvals/queries.ts';
import { navigate } from '../model/navigation.ts';
import { guardsQuery } from '../model/people/guards.ts';
import { currentSession } from '../model/session.ts';
import { host, hostKind } from '../platform/api.ts';
import { notify, notifyError } from '../platform/notify.tsx';
import { invalidate } from '../platform/queryClient.ts';
import { t } from './messages.ts';

function showWaiting(): void {
  if (hostKind === 'desktop') host('host.raise', {}).catch(notifyError);
  else focus();
  navigate({ screen: 'approvals' });
}

function showNotice(): void {
  notify(t('newRequest'), { tone: 'info', action: { label: t('show'), run: showWaiting } });
}

/** A browser takes this question only from a click. */
export function askToNotify(): void {
  if (globalThis.Notification?.permission === 'default') void Notification.requestPermission();
}

/** Announces each request that comes after the window has opened: in the window, and outside it where nobody is looking. */
function useAnnouncement(newest: number | undefined, isAnyWaiting: boolean): void {
  const announced = useRef(newest);
  const isUnseen = useRef(false);
  useEffect(() => {
    announced.current ??= newest;
    if (newest === undefined || newest <= (announced.current ?? 0)) return;
    announced.current = newest;
    isUnseen.current = !document.hasFocus();
    showNotice();
    if (isUnseen.current && globalThis.Notification?.permission === 'granted') {
      const { name } = currentSession().store;
      new Notification(name, { body: t('newRequest'), tag: `request ${name} ${newest}` }).onclick = showWaiting;
    }
  }, [newest]);
  // The system may drop a notification without a word, and the notice passes. So it comes again when the person is back.
  useEffect(() => {
    const welcomeBack = (): void => {
      if (isUnseen.current && isAnyWaiting) showNotice();
      isUnseen.current = false;
    };
    addEventListener('focus', welcomeBack);
    return () => removeEventListener('focus', welcomeBack);
  }, [isAnyWaiting]);
}

/** The number of agents' requests that wait for this person. */
export function useWaitingCount(): number {
  const guards = useQuery({ ...guardsQuery, refetchIntervalInBackground: true });
  const { waiting = 0, newestWaiting } = guards.data ?? {};
  useAnnouncement(newestWaiting, waiting > 0);
  // The Waiting screen polls its list on another clock, so whichever hears of a change first updates the other.
  const list = useQuery({ ...requestsQuery, enabled: false });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of either number outdates the list
  useEffect(() => void invalidate(requestsQuery), [waiting, newestWaiting]);
  const listed = list.data?.filter(({ state }) => state === 'waiting').length ?? 0;
  return list.dataUpdatedAt > guards.dataUpdatedAt ? listed : waiting;
}
