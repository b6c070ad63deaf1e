import { join } from 'node:path';
import { app, BrowserWindow, dialog, Menu, nativeTheme } from 'electron';
import { chooseLanguage } from '../../shared/util/messages.ts';
import { logError } from '../base/log.ts';
import { shippedPath } from '../base/paths.ts';
import type { Desktop } from '../host/platform.ts';
import { channels } from './channels.ts';
import { applicationMenu, textMenu } from './menu.ts';
import { keyringSecrets } from './secrets.ts';

const CRASH_LOOP_MS = 10_000;

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    name: 'main',
    windowStatePersistence: true,
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    title: 'Toolroom',
    icon: shippedPath('build/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1f25' : '#ffffff',
    webPreferences: {
      preload: join(app.getAppPath(), 'dist/preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // The spell checker would download its dictionaries.
      spellcheck: false,
    },
  });
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable || selectionText) textMenu(isEditable).popup({ window });
  });
  let lastCrash = 0;
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    logError(`The window's process is gone: ${reason}`);
    // Drafts are on disk, so a reload loses nothing.
    if (Date.now() - lastCrash > CRASH_LOOP_MS) window.reload();
    lastCrash = Date.now();
  });
  return window;
}

export function desktopOf(window: BrowserWindow): Desktop {
  return {
    secrets: keyringSecrets(),
    applyPreferences({ language, theme }) {
      nativeTheme.themeSource = theme;
      chooseLanguage(language, app.getPreferredSystemLanguages());
      Menu.setApplicationMenu(applicationMenu((id) => window.webContents.send(channels.action, id)));
    },
    raise() {
      if (window.isDestroyed()) return;
      if (window.isMinimized()) window.restore();
      // On macOS a window comes to the front only with its app.
      if (process.platform === 'darwin') app.focus({ steal: true });
      window.focus();
    },
    async pickFolder() {
      const { filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] });
      return filePaths[0] ?? null;
    },
    async pickSavePath(name) {
      const defaultPath = join(app.getPath('downloads'), name.replace(/[/\\:]/g, '-'));
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath,
        properties: ['showOverwriteConfirmation'],
      });
      return canceled ? null : filePath;
    },
  };
}
