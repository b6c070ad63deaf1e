import type { HostState } from '../../shared/api/host.ts';
import { hostKind, keepToken, send, sendAhead } from '../platform/transport.ts';

/** Trades the link's one-time token for this browser's own. A spent link is harmless where the browser has one. */
async function redeemLink(): Promise<void> {
  const link = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!link) return;
  history.replaceState(null, '', location.pathname);
  const reply = await send('auth.redeem', link);
  if (reply.ok) keepToken(String(reply.value));
}

async function askHost(): Promise<void> {
  if (hostKind === 'local') await redeemLink();
  const state = await sendAhead('host.state');
  const opened = state.ok && (state.value as HostState).opened;
  if (opened)
    for (const method of ['session.get', 'host.entries', 'registry.get']) void sendAhead(`${opened.id}/${method}`);
}

/** Settles once what the first screen needs has been asked for. */
export const preloaded: Promise<void> = hostKind === 'server' ? Promise.resolve() : askHost();
