import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { vi } from 'vitest';
import type { Bridge } from '../../shared/transport/bridge.ts';
import { shippedPath } from '../base/paths.ts';

/** As much of Electron's API as Toolroom uses. It shows what main asks of Electron, not what Electron then does. */
export function electronStandIn() {
  const ipcRenderer = new EventEmitter();
  const ipcMain = Object.assign(new EventEmitter(), { handle: vi.fn() });
  const webContents = Object.assign(new EventEmitter(), {
    isDestroyed: () => false,
    setWindowOpenHandler: vi.fn(),
    send: (channel: string, ...values: unknown[]) => ipcRenderer.emit(channel, { sender: ipcRenderer }, ...values),
  });
  const window = {
    webContents,
    loadURL: vi.fn(async () => {}),
    reload: vi.fn(),
    focus: vi.fn(),
    restore: vi.fn(),
    isMinimized: () => true,
    isDestroyed: () => false,
  };
  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    whenReady: () => once(app, 'ready'),
    requestSingleInstanceLock: () => true,
    getAppPath: () => shippedPath(),
    getPath: () => '/downloads',
    getPreferredSystemLanguages: () => ['en-GB'],
    setPath: vi.fn(),
    setAppUserModelId: vi.fn(),
    enableSandbox: vi.fn(),
    quit: vi.fn(),
    exit: vi.fn(),
  });
  const reversed = (bytes: Buffer) => Buffer.from(bytes).reverse();
  const api = {
    app,
    ipcMain,
    // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
    BrowserWindow: vi.fn(function (_options: { webPreferences: { preload: string } }) {
      app.emit('web-contents-created', {}, webContents);
      return window;
    }),
    Menu: { buildFromTemplate: (template: unknown) => template, setApplicationMenu: vi.fn() },
    dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn(), showErrorBox: vi.fn() },
    nativeTheme: { themeSource: 'system' },
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
    session: { defaultSession: { setPermissionCheckHandler: vi.fn(), setPermissionRequestHandler: vi.fn() } },
    shell: { openPath: vi.fn(async () => '') },
    safeStorage: {
      getSelectedStorageBackend: vi.fn(() => 'gnome_libsecret'),
      encryptStringAsync: vi.fn(async (text: string) => reversed(Buffer.from(text))),
      decryptStringAsync: async (sealed: Buffer) => ({ result: reversed(sealed).toString() }),
    },
  };

  /** Runs the built preload as a sandbox would, in a page at this frame, and gives what it exposes. */
  function loadPreload(senderFrame: { url: string; parent: object | null } | null) {
    const exposed: Record<string, Bridge> = {};
    const electron = {
      contextBridge: { exposeInMainWorld: (name: string, value: Bridge) => Object.assign(exposed, { [name]: value }) },
      ipcRenderer: {
        on: ipcRenderer.on.bind(ipcRenderer),
        send: (channel: string, ...values: unknown[]) => ipcMain.emit(channel, { senderFrame }, ...values),
        async invoke(channel: string, ...values: unknown[]) {
          const [, handle] = ipcMain.handle.mock.calls.find(([name]) => name === channel) ?? [];
          return structuredClone(await handle({ senderFrame }, ...structuredClone(values)));
        },
      },
    };
    const preload = api.BrowserWindow.mock.calls[0]?.[0].webPreferences.preload as string;
    runInNewContext(readFileSync(preload, 'utf8'), { require: (name: string) => ({ electron })[name] });
    return exposed;
  }

  return { api, window, loadPreload };
}
