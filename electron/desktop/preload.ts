import { contextBridge, ipcRenderer } from 'electron';
import type { Progress } from '../../shared/api/method.ts';
import type { Bridge } from '../../shared/transport/bridge.ts';
import { channels } from './channels.ts';

const listeners = new Map<string, (progress: Progress) => void>();

// Listeners get values only: an IPC event would hand the page `ipcRenderer` itself.
ipcRenderer.on(channels.progress, (_event, id: string, progress: Progress) => listeners.get(id)?.(progress));

const bridge: Bridge = {
  send(id, method, input, onProgress) {
    listeners.set(id, onProgress);
    return ipcRenderer.invoke(channels.send, id, method, input).finally(() => listeners.delete(id));
  },
  cancel: (id) => ipcRenderer.send(channels.cancel, id),
  onAction(listener) {
    ipcRenderer.on(channels.action, (_event, actionId: string) => listener(actionId));
  },
};

contextBridge.exposeInMainWorld('toolroom', bridge);
