import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, dialog } from 'electron';
import { logError } from '../base/log.ts';
import { dataPath } from '../base/paths.ts';
import { toRefusal } from '../core/database/toRefusal.ts';
import { createHost } from '../host/host.ts';
import { answerWindow } from './ipc.ts';
import { confinePages, PAGE_URL, servePage } from './page.ts';
import { createWindow, desktopOf } from './window.ts';

const QUIT_TIMEOUT_MS = 15_000;

async function start(): Promise<void> {
  servePage();
  const window = createWindow();
  const desktop = desktopOf(window);
  const host = createHost({ desktop });
  answerWindow(window.webContents, host.send);
  app.on('second-instance', () => desktop.raise());
  app.once('will-quit', (event) => {
    // Calls must release their locks, and the demo's database must stop.
    event.preventDefault();
    void Promise.race([host.quit().catch(logError), sleep(QUIT_TIMEOUT_MS)]).then(() => app.exit());
  });
  // The store opens while the page loads.
  void host.workspace.resume();
  desktop.applyPreferences(await host.workspace.preferences());
  await window.loadURL(PAGE_URL).catch(logError);
}

mkdirSync(dataPath('desktop'), { recursive: true, mode: 0o700 });
app.setPath('userData', dataPath('desktop'));

if (app.requestSingleInstanceLock()) {
  process.on('uncaughtException', logError).on('unhandledRejection', logError);
  // Windows shows notifications only from an app that has its installer's id.
  if (process.platform === 'win32') app.setAppUserModelId('app.toolroom.desktop');
  confinePages();
  app.on('window-all-closed', () => app.quit());
  // Awaiting this at the top level would hang: Electron gets ready only once the entry module has finished.
  app
    .whenReady()
    .then(start)
    .catch((error: unknown) => {
      dialog.showErrorBox('Toolroom', toRefusal(error).message);
      app.exit(1);
    });
} else {
  app.quit();
}
