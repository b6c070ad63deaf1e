import { noop } from 'es-toolkit';
import type { ReactNode } from 'react';
import { Refusal } from '../../shared/util/refusal.ts';
import { applyPreferences, browserPreferences } from '../features/settings/preferences.ts';
import { showStoreSettings } from '../features/settings/storeSettings.ts';
import { registryQuery } from '../model/draft/registry.ts';
import { hostStateQuery } from '../model/hostState.ts';
import { sessionQuery } from '../model/session.ts';
import { bindToStore, host, hostKind } from '../platform/api.ts';
import { restorePersisted } from '../platform/persisted.ts';
import { queryClient } from '../platform/queryClient.ts';
import { hasToken, keepToken } from '../platform/transport.ts';
import { Frame } from './Frame.tsx';
import { preloaded } from './preload.ts';

const SHOWN_MS = 500;

/** The screen to draw. It is a function so that it can be drawn anew in another language. */
export type View = () => ReactNode;

async function bootOnHost(): Promise<View> {
  await preloaded;
  const { opened, preferences } = await queryClient.fetchQuery(hostStateQuery);
  applyPreferences(preferences);
  if (!opened) return (await import('../features/start/StartScreen.tsx')).StartScreen;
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
  if (!session) return (await import('../features/signIn/SignInScreen.tsx')).SignInScreen;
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
    const { BootFailure } = await import('../features/start/BootFailure.tsx');
    return () => <BootFailure error={error} />;
  }
}
