import type { HostKind } from '../../shared/api/host.ts';
import type { Bridge } from '../../shared/transport/bridge.ts';
import { overHttp } from '../../shared/transport/overHttp.ts';
import type { Send } from '../../shared/transport/send.ts';

declare global {
  /** Present only in the desktop app. */
  var toolroom: Bridge | undefined;
}

const TOKEN = 'toolroom.token';

export const hostKind = globalThis.document?.documentElement.dataset.host as HostKind;

/** A server's token ends with the tab. The local one dies with its process, so other tabs may share it. */
function tokenStorage(): Storage {
  return hostKind === 'server' ? sessionStorage : localStorage;
}

export function keepToken(token: string | null): void {
  if (token === null) tokenStorage().removeItem(TOKEN);
  else tokenStorage().setItem(TOKEN, token);
}

export function hasToken(): boolean {
  return tokenStorage().getItem(TOKEN) !== null;
}

function overBridge(bridge: Bridge): Send {
  return async (method, input, { signal, onProgress } = {}) => {
    if (signal?.aborted) return { ok: false, error: { code: 'cancelled', message: 'Cancelled.' } };
    const id = crypto.randomUUID();
    const cancel = (): void => bridge.cancel(id);
    signal?.addEventListener('abort', cancel);
    const reply = await bridge.send(id, method, input, (progress) => onProgress?.(progress));
    signal?.removeEventListener('abort', cancel);
    return reply;
  };
}

export const send: Send = (method, input, options) => {
  if (globalThis.toolroom) return overBridge(globalThis.toolroom)(method, input, options);
  const url = new URL('.', location.href).href;
  const token = tokenStorage().getItem(TOKEN);
  return overHttp({ url, token, door: 'window', client: 'Toolroom' })(method, input, options);
};

/** Trades the link's one-time token for this browser's own. A spent link is harmless where the browser has one. */
export async function redeemLink(): Promise<void> {
  const link = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!link) return;
  history.replaceState(null, '', location.pathname);
  const reply = await send('auth.redeem', link);
  if (reply.ok) keepToken(String(reply.value));
}
