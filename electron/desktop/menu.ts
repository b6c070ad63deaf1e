import { appendFileSync } from 'node:fs';
import { app, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { logFile } from '../base/log.ts';
import { shippedPath } from '../base/paths.ts';
import { t } from './messages.ts';

type Role = Parameters<typeof t>[0] & MenuItemConstructorOptions['role'];

const separator = { type: 'separator' } as const;

function standard(...roles: Role[]): MenuItemConstructorOptions[] {
  return roles.map((role) => ({ role, label: t(role) }));
}

async function openLog(): Promise<void> {
  // It does not exist until something has gone wrong.
  appendFileSync(logFile(), '', { mode: 0o600 });
  const failure = await shell.openPath(logFile());
  if (failure) shell.showItemInFolder(logFile());
}

/** `runAction` runs one of the window's own actions, by its id. */
export function applicationMenu(runAction: (id: string) => void): Menu {
  const isMac = process.platform === 'darwin';
  return Menu.buildFromTemplate([
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: t('file'),
      submenu: [
        { label: t('switchStore'), accelerator: 'CmdOrCtrl+O', click: () => runAction('store.leave') },
        { label: t('storeSettings'), accelerator: 'CmdOrCtrl+,', click: () => runAction('store.settings') },
        ...(isMac ? [] : [separator, ...standard('quit')]),
      ],
    },
    {
      label: t('edit'),
      submenu: [...standard('undo', 'redo'), separator, ...standard('cut', 'copy', 'paste', 'selectAll')],
    },
    {
      label: t('view'),
      submenu: [
        ...standard('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
        separator,
        ...standard('reload'),
        ...(app.isPackaged ? [] : standard('toggleDevTools')),
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    {
      role: 'help',
      label: t('help'),
      submenu: [
        { label: t('openLog'), click: openLog },
        { label: t('licences'), click: () => shell.openPath(shippedPath('dist/licences')) },
        ...(isMac ? [] : standard('about')),
      ],
    },
  ]);
}

/** Electron gives text fields no menu of its own. */
export function textMenu(isEditable: boolean): Menu {
  return Menu.buildFromTemplate(isEditable ? standard('cut', 'copy', 'paste', 'selectAll') : standard('copy'));
}
