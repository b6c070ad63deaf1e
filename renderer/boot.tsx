import { noop } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Refusal } from '../shared/refusal.ts';
import { bindToStore, host, hostKind } from './api.ts';
import { registryQuery } from './draft/registry.ts';
import { headStart } from './headStart.ts';
import { queryClient } from './queryClient.ts';
import { sessionQuery } from './session.ts';
import { applyPreferences, browserPreferences } from './settings/preferences.ts';
import { showStoreSettings } from './settings/storeSettings.ts';
import { Frame } from './shell/Frame.tsx';
import { hostStateQuery } from './start/hostState.ts';
import { hasToken, keepToken } from './transport.ts';
import { restorePersisted } from './ui/persisted.ts';

const SHOWN_MS = 500;

/** The screen to draw. It is a function so that it can be drawn anew in another language. */
export type View = () => ReactNode;

async function bootOnHost(): Promise<View> {
  await headStart;
  const { opened, preferences } = await queryClient.fetchQuery(hostStateQuery);
  applyPreferences(preferences);
  if (!opened) return (await import('./start/StartScreen.tsx')).StartScreen;
  bindToStore(opened.id);
  // Starting PHP takes every core for a moment, so it waits until the tools are on show.
  void queryClient
    .prefetchQuery(registryQuery)
    .then(() => setTimeout(() => host('host.warmUp', {}).catch(noop), SHOWN_MS));
  const [{ store, actor, isDirect }, entries] = await Promise.all([
    queryClient.fetchQuery(sessionQuery),
    host('host.entries', {}),
  ]);
  restorePersisted({
    scope: `${opened.place} ${actor.id}`,
    entries,
    save: (name, json) => host('host.saveEntry', { name, json }),
  });
  if (store.needsAfterWrite && isDirect) showStoreSettings();
  return Frame;
}

async function bootOnServer(): Promise<View> {
  applyPreferences(browserPreferences());
  const session =
    hasToken() &&
    (await queryClient.fetchQuery(sessionQuery).catch((error: unknown) => {
      if (!(error instanceof Refusal && ['signed_out', 'denied'].includes(error.code))) throw error;
      keepToken(null);
    }));
  if (!session) return (await import('./signIn/SignInScreen.tsx')).SignInScreen;
  const { createStore, entries, set } = await import('idb-keyval');
  // Not by the store's key, which differs between servers behind one proxy.
  const scope = `${location.pathname} ${session.store.database} ${session.actor.id}`;
  const table = createStore(`toolroom ${scope}`, 'entries');
  restorePersisted({
    scope,
    entries: Object.fromEntries(await entries<string, string>(table)),
    save: (name, json) => set(name, json, table),
  });
  return Frame;
}

export async function boot(): Promise<View> {
  applyPreferences({});
  try {
    return await (hostKind === 'server' ? bootOnServer() : bootOnHost());
  } catch (error) {
    const { BootFailure } = await import('./start/BootFailure.tsx');
    return () => <BootFailure error={error} />;
  }
}
