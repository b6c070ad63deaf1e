import { noop } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Target } from '../../shared/api/host.ts';
import type { Session } from '../../shared/api/session.ts';
import { applyPreferences, browserPreferences } from '../features/settings/preferences.ts';
import { askForStorefront } from '../features/settings/storeSettings.ts';
import { registryQuery } from '../model/draft/registry.ts';
import { hostStateQuery } from '../model/hostState.ts';
import { isShutOut, sessionQuery } from '../model/session.ts';
import { bindToStore, host, hostKind } from '../platform/api.ts';
import { restorePersisted } from '../platform/persisted.ts';
import { queryClient } from '../platform/queryClient.ts';
import { hasToken, keepToken, redeemLink } from '../platform/transport.ts';
import { Frame } from './Frame.tsx';

const SHOWN_MS = 500;

/** The screen to draw. It is a function so that it can be drawn anew in another language. */
export type View = () => ReactNode;

async function startScreen(form?: { target: Target; error: Error }): Promise<View> {
  const { StartScreen } = await import('../features/start/StartScreen.tsx');
  return () => <StartScreen initialForm={form} />;
}

async function signInScreen(reason?: Error): Promise<View> {
  const { SignInScreen } = await import('../features/signIn/SignInScreen.tsx');
  return () => <SignInScreen reason={reason} />;
}

/** The session, or the refusal of a person who is no longer let in. */
function fetchSession(): Promise<Session | Error> {
  return queryClient
    .fetchQuery(sessionQuery)
    .catch((error: unknown) => (isShutOut(error) ? error : Promise.reject(error)));
}

async function bootOnHost(): Promise<View> {
  await redeemLink();
  const { opened, preferences, recents } = await queryClient.fetchQuery(hostStateQuery);
  applyPreferences(preferences);
  if (!opened) return startScreen();
  bindToStore(opened.id);
  // Starting PHP takes every core for a moment, so it waits until the tools are on show.
  void queryClient
    .prefetchQuery(registryQuery)
    .then(() => setTimeout(() => host('host.warmUp', {}).catch(noop), SHOWN_MS));
  const [session, entries] = await Promise.all([fetchSession(), host('host.entries', {})]);
  if (session instanceof Error) {
    await host('host.close', {});
    const recent = recents.find(({ place }) => place === opened.place);
    return startScreen(recent && { target: recent.target, error: session });
  }
  restorePersisted({
    scope: opened.entriesFolder,
    entries,
    save: (name, json) => host('host.saveEntry', { name, json }),
    readForeign: () => host('host.foreignEntries', {}),
  });
  void askForStorefront();
  return Frame;
}

async function bootOnServer(): Promise<View> {
  applyPreferences(browserPreferences());
  if (!hasToken()) return signInScreen();
  const session = await fetchSession();
  if (session instanceof Error) {
    keepToken(null);
    return signInScreen(session);
  }
  const { createStore, entries, set } = await import('idb-keyval');
  // Not by the store's key, which differs between servers behind one proxy.
  const scope = `${location.pathname} ${session.store.database} ${session.actor.id}`;
  const table = createStore(`toolroom ${scope}`, 'entries');
  restorePersisted({
    scope,
    entries: Object.fromEntries(await entries<string, string>(table)),
    save: (name, json) => set(name, json, table),
  });
  void askForStorefront();
  return Frame;
}

export async function boot(): Promise<View> {
  applyPreferences({});
  try {
    return await (hostKind === 'server' ? bootOnServer() : bootOnHost());
  } catch (error) {
    const { BootFailure } = await import('../features/start/BootFailure.tsx');
    return () => <BootFailure error={error} />;
  }
}
