import { z } from 'zod';
import { connectionOverrides, type StoreSettings, storeSettings } from '../store/settings.ts';
import type { RefusalData } from '../util/refusal.ts';
import { callFolderApi } from './callFolder.ts';
import { connectApi } from './connect.ts';
import { type Progress, type Returns, returns } from './method.ts';
import type { SshProgress } from './ssh.ts';
import { toolFolderApi } from './toolFolder.ts';

/** What serves the window: Electron, `toolroom open`, or `toolroom serve`, which has no host API. */
export type HostKind = 'desktop' | 'local' | 'server';

export const preferences = z.object({
  language: z.enum(['system', 'en', 'ru', 'uk']).catch('system'),
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
});

export type Preferences = z.infer<typeof preferences>;

export const target = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('demo') }),
  z.strictObject({
    kind: z.literal('folder'),
    folder: z.string().min(1),
    login: z.string().optional(),
    overrides: connectionOverrides.optional(),
  }),
  z.strictObject({
    kind: z.literal('server'),
    url: z.string().min(1),
    /** With a login, `secret` is its password; without, a personal key. */
    login: z.string().optional(),
    secret: z.string().optional(),
  }),
  z.strictObject({
    kind: z.literal('ssh'),
    /** `[USER@]HOST[:PORT]` */
    address: z.string().min(1),
    folder: z.string().optional(),
    login: z.string().optional(),
    /** `agent` also tries the key files that `ssh` would. */
    auth: z.enum(['password', 'key', 'agent']),
    keyFile: z.string().optional(),
    /** The password, or the key's passphrase. */
    secret: z.string().optional(),
    /** The new host's fingerprint that the person has said yes to. */
    fingerprint: z.string().optional(),
  }),
]);

/** Where a store is and how to get in. */
export type Target = z.infer<typeof target>;

/** The database that a folder is opened on, as far as it is not the one in `config.json`. */
export function overriddenDatabase(target: Target): string {
  const { host, port, socket, database } = (target.kind === 'folder' && target.overrides) || {};
  const server = socket ?? `${host ?? ''}${port ? `:${port}` : ''}`;
  return [database, server].filter(Boolean).join(' @ ');
}

export type RecentStore = {
  /** Its folder, with the database if that is overridden, or its server's address. */
  place: string;
  name: string;
  /** Without any password or key. */
  target: Target;
  /** It takes a password or key that is not saved. */
  needsSecret: boolean;
};

export type HostState = {
  version: string;
  preferences: Preferences;
  /** `id` goes with every request, so that a tab left open on one store can never write into the next. */
  opened: { id: string; place: string; workFolder: string; entriesFolder: string; kind: Target['kind'] } | null;
  /** Why the store that was open last time could not be opened again. */
  problem: RefusalData | null;
  recents: RecentStore[];
  canKeepSecrets: boolean;
};

/** How far an opening has come. A recent store's has its name, and one over SSH its step. */
export type OpeningProgress = Progress & Partial<SshProgress> & { name?: string };

export type ConnectionReport = { name: string; login: string; toolCount: number | null; isReadOnly: boolean };

export type Launcher = { command: string; args: string[]; env: Record<string, string> };

const nothing = z.strictObject({});
const place = z.strictObject({ place: z.string() });

/** What the window asks of the computer that it runs on. */
export const hostApi = {
  ...callFolderApi,
  ...connectApi,
  ...toolFolderApi,
  /** It waits for last time's store to open, with that opening's progress. A cancel gives the opening up. */
  'host.state': { input: nothing, output: returns<HostState>() },
  'host.savePreferences': { input: preferences, output: returns<void>() },
  'host.test': { input: z.strictObject({ target }), output: returns<ConnectionReport>() },
  'host.open': { input: z.strictObject({ target, keepSecret: z.boolean().default(false) }), output: returns<void>() },
  /** Adds Toolroom's tables to another shop's database, and answers with the folder to open. */
  'host.addToDatabase': {
    input: connectionOverrides.extend({ user: z.string().min(1), database: z.string().min(1) }),
    output: returns<string>(),
  },
  'host.openRecent': { input: place, output: returns<void>() },
  'host.forget': { input: place, output: returns<void>() },
  'host.close': { input: nothing, output: returns<void>() },
  /** Closes a store that is open over SSH, and takes Toolroom off its host. */
  'host.uninstall': { input: nothing, output: returns<void>() },
  /** Whether Toolroom is set to keep running on the host. Null unless the store is open over SSH. */
  'host.keeper': { input: nothing, output: returns<boolean | null>() },
  'host.setKeeper': { input: z.strictObject({ isOn: z.boolean() }), output: returns<void>() },
  /** Starts PHP ahead of the first call. */
  'host.warmUp': { input: nothing, output: returns<void>() },
  /** Brings the desktop app's window to the front. */
  'host.raise': { input: nothing, output: returns<void>() },
  'host.pickFolder': { input: nothing, output: returns<string | null>() },
  'host.saveFile': {
    input: z.strictObject({ name: z.string(), content: z.instanceof(Uint8Array) }),
    output: returns<boolean>(),
  },
  /** How another program on this computer starts this installation's CLI, and the store to point it at. */
  'host.launcher': {
    input: nothing,
    output: returns<
      Launcher & { place: string; kind: Target['kind']; isOverridden: boolean; needsSshSecret: boolean }
    >(),
  },
  'host.settings': { input: nothing, output: returns<StoreSettings & { isHostOverridden: boolean }>() },
  'host.saveSettings': { input: storeSettings, output: returns<void>() },
  /** The window's drafts and layout for the open store and person, each as JSON text. */
  'host.entries': { input: nothing, output: returns<Record<string, string>>() },
  /** Those that another Toolroom on this computer has written since this one last asked. */
  'host.foreignEntries': { input: nothing, output: returns<Record<string, string>>() },
  'host.saveEntry': {
    input: z.strictObject({ name: z.string().regex(/^[\w.-]{1,80}$/), json: z.string() }),
    output: returns<void>(),
  },
};

export type HostMethod = keyof typeof hostApi;
export type HostInput<M extends HostMethod> = z.input<(typeof hostApi)[M]['input']>;
export type HostOutput<M extends HostMethod> = (typeof hostApi)[M]['output'] extends Returns<infer T> ? T : never;
