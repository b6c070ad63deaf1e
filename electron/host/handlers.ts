import { isAbsolute } from 'node:path';
import type { z } from 'zod';
import type { HostMethod, HostOutput, hostApi } from '../../shared/api/host.ts';
import { say as sayOfFolder } from '../../shared/archive/wordings.ts';
import type { SendOptions } from '../../shared/transport/send.ts';
import { Refusal, untranslated } from '../../shared/util/refusal.ts';
import { writeWhole } from '../base/writeWhole.ts';
import type { Keeper } from '../client/client.ts';
import { exportToFolder, readLocalFolder } from '../client/localArchive.ts';
import { saveSettings } from '../core/store/settings.ts';
import type { Store } from '../core/store/store.ts';
import { connectHandlers } from './connect/handlers.ts';
import { launcherFor } from './connect/launcherFor.ts';
import { readEntries, readForeignEntries, writeEntry } from './entries.ts';
import { type Opened, openTarget } from './openTarget.ts';
import type { Desktop } from './platform.ts';
import { callFolderHandlers } from './savedCalls/callFolderHandlers.ts';
import { say } from './wordings.ts';
import type { Workspace } from './workspace.ts';

export type HostContext = { workspace: Workspace; desktop?: Desktop; opened(): Opened; options: SendOptions };

type HostHandlers = {
  [M in HostMethod]: (input: z.output<(typeof hostApi)[M]['input']>, context: HostContext) => Promise<HostOutput<M>>;
};

function requireDesktop({ desktop }: HostContext): Desktop {
  if (desktop) return desktop;
  throw new Refusal('not_found', untranslated('Only the desktop app has this dialog.'));
}

function requireLocalStore({ opened }: HostContext): Store {
  const { store } = opened();
  if (store) return store;
  throw new Refusal('denied', say.settingsOnServer);
}

function requireKeeper({ opened }: HostContext): Keeper {
  const { keeper } = opened().client;
  if (keeper) return keeper;
  throw new Refusal('invalid', untranslated('This store is not open over SSH.'));
}

/** A window has no current folder that a person could know of. */
function requireFullPath(path: string): string {
  if (isAbsolute(path)) return path;
  throw new Refusal('invalid', sayOfFolder.notFullPath(path));
}

export const hostHandlers: HostHandlers = {
  ...connectHandlers,
  ...callFolderHandlers,
  'toolFolder.read': async ({ folder }) => readLocalFolder(requireFullPath(folder)),
  'toolFolder.export': async ({ folder, units }, { opened, options }) =>
    exportToFolder(opened().client, { folder: requireFullPath(folder), units }, options),
  'host.state': (_input, { workspace, options }) => workspace.state(options),
  'host.open': ({ target, keepSecret }, { workspace, options }) => workspace.open(target, keepSecret, options),
  'host.addToDatabase': async (connection) => (await import('./addToDatabase.ts')).addToDatabase(connection),
  'host.openRecent': ({ place }, { workspace, options }) => workspace.openRecent(place, options),
  'host.forget': ({ place }, { workspace }) => workspace.forget(place),
  'host.close': (_input, { workspace, opened }) => workspace.closeStore(opened()),
  'host.uninstall': (_input, { workspace, opened }) => workspace.uninstall(opened()),
  'host.keeper': async (_input, { opened }) => opened().client.keeper?.isOn() ?? null,
  'host.setKeeper': ({ isOn }, context) => requireKeeper(context).set(isOn),
  'host.warmUp': async (_input, { opened }) => opened().client.warmUp(),
  'host.entries': (_input, { opened }) => readEntries(opened()),
  'host.foreignEntries': (_input, { opened }) => readForeignEntries(opened()),
  'host.saveEntry': ({ name, json }, { opened }) => writeEntry(opened(), name, json),
  'host.raise': async (_input, { desktop }) => desktop?.raise(),
  'host.pickFolder': (_input, context) => requireDesktop(context).pickFolder(),

  async 'host.savePreferences'(preferences, { workspace, desktop }) {
    desktop?.applyPreferences(preferences);
    await workspace.savePreferences(preferences);
  },

  async 'host.test'({ target }, { options }) {
    const { client, session } = await openTarget(target, options);
    await client.close();
    const { store, actor, toolCount } = session;
    return { name: store.name, login: actor.login, toolCount, isReadOnly: !store.hasState };
  },

  async 'host.saveFile'({ name, content }, context) {
    const path = await requireDesktop(context).pickSavePath(name);
    if (path) await writeWhole(path, content);
    return path !== null;
  },

  async 'host.launcher'(_input, { opened }) {
    const { target } = opened();
    const isOverridden = target.kind === 'folder' && Boolean(target.overrides ?? process.env.TOOLROOM_DB_URL);
    const needsSshSecret = target.kind === 'ssh' && Boolean(target.secret);
    return { ...launcherFor(opened()), kind: target.kind, isOverridden, needsSshSecret };
  },

  async 'host.settings'(_input, context) {
    const { settings, isHostOverridden } = requireLocalStore(context);
    return { ...settings, isHostOverridden };
  },

  async 'host.saveSettings'(settings, context) {
    const store = requireLocalStore(context);
    store.settings = await saveSettings(store.workFolder, settings);
  },
};
