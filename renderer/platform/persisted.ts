import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { common } from './common.ts';
import { errorText } from './errorText.ts';
import { notify } from './notify.tsx';

/** Where one person's drafts and layout for one store are kept, each entry as JSON text. */
export type EntryStore = {
  scope: string;
  entries: Record<string, string>;
  save(name: string, json: string): Promise<void>;
  /** What another process has written meanwhile, which no tab hears of. */
  readForeign?(): Promise<Record<string, string>>;
};

type Options<State> = {
  /** Leaves out what must not be written down. */
  kept?(state: State): State;
  /** All tabs of one person and store hold the same state, so that none overwrites another's work. */
  isShared?: boolean;
};

const stores = new Map<string, StoreApi<object> & Options<object>>();
/** Entries whose latest state is not known to be stored. */
const unsaved = new Set<string>();
const saving = new Map<string, Promise<void>>();
let entryStore: EntryStore | undefined;

function textOf(name: string): string {
  const store = stores.get(name);
  return JSON.stringify(store?.kept?.(store.getState()) ?? store?.getState());
}

/** One write of an entry at a time, always of its latest state. */
async function writeLatest(name: string, store: StoreApi<object>, target: EntryStore): Promise<void> {
  try {
    let written: object;
    do {
      written = store.getState();
      await target.save(name, textOf(name));
    } while (written !== store.getState());
    unsaved.delete(name);
  } catch (error) {
    notify(common('notKept', { cause: errorText(error) }), { tone: 'error' });
  } finally {
    saving.delete(name);
    if (saving.size === 0) delete document.documentElement.dataset.saving;
  }
}

function save(name: string, store: StoreApi<object>, target: EntryStore): void {
  unsaved.add(name);
  document.documentElement.dataset.saving = 'true';
  if (!saving.has(name)) saving.set(name, writeLatest(name, store, target));
}

function attach(name: string, store: StoreApi<object> & Options<object>, target: EntryStore): void {
  try {
    store.setState(JSON.parse(target.entries[name] ?? '{}'));
  } catch (error) {
    console.error(`The saved ${name} is damaged and was left out.`, error);
  }
  const otherTabs = store.isShared ? new BroadcastChannel(`toolroom ${target.scope} ${name}`) : undefined;
  let received: object | undefined;
  otherTabs?.addEventListener('message', ({ data }) => {
    received = JSON.parse(data) as object;
    store.setState(received, true);
  });
  store.subscribe((state) => {
    if (state === received) return;
    otherTabs?.postMessage(textOf(name));
    save(name, store, target);
  });
}

/** A zustand store of JSON values that survives a restart or a crash, apart for each store and person. */
export function persisted<State extends object>(
  name: string,
  initial: State,
  options: Options<State> = {},
): UseBoundStore<StoreApi<State>> {
  const store = Object.assign(
    create<State>(() => initial),
    options,
  );
  stores.set(name, store);
  if (entryStore) attach(name, store, entryStore);
  return store;
}

export async function flushPersisted(): Promise<void> {
  for (const [name, store] of stores) if (entryStore && unsaved.has(name)) save(name, store, entryStore);
  await Promise.all(saving.values());
}

/** A person works in one window at a time, so one that gets the focus takes over what was drafted in another. */
async function adoptForeign({ readForeign }: EntryStore): Promise<void> {
  for (const [name, json] of Object.entries((await readForeign?.()) ?? {})) {
    const store = stores.get(name);
    if (!store && entryStore) entryStore.entries[name] = json;
    if (store?.isShared && !unsaved.has(name)) store.setState(JSON.parse(json));
  }
}

export function restorePersisted(source: EntryStore): void {
  // Leaving the page may cut off the writes under way, so they are sent once more, and the tab carries them over a reload.
  const carriedKey = `toolroom.unsaved.${source.scope}`;
  const carried: Record<string, string> = JSON.parse(sessionStorage.getItem(carriedKey) ?? '{}');
  sessionStorage.removeItem(carriedKey);
  addEventListener('pagehide', () => {
    const entries = [...unsaved].map((name) => [name, textOf(name)] as const);
    for (const [name, json] of entries) source.save(name, json).catch(console.error);
    sessionStorage.setItem(carriedKey, JSON.stringify(Object.fromEntries(entries)));
  });
  addEventListener('focus', () => adoptForeign(source).catch(console.error));
  for (const [name, json] of Object.entries(carried)) source.save(name, json).catch(console.error);
  entryStore = { ...source, entries: { ...source.entries, ...carried } };
  for (const [name, store] of stores) attach(name, store, entryStore);
}
