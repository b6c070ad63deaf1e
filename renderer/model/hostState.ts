import { queryOptions } from '@tanstack/react-query';
import type { HostInput } from '../../shared/api/host.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { host, hostKind, hostOf, signOut } from '../platform/api.ts';
import { flushPersisted } from '../platform/persisted.ts';

export const hostStateQuery = queryOptions({ queryKey: ['host'], queryFn: () => host('host.state', {}) });

/** Every change of store ends in a reload, so that nothing in memory can pass from one store to the next. */
async function changeStore(change: () => Promise<void>): Promise<void> {
  await flushPersisted();
  await change();
  location.reload();
}

export function openStore(input: HostInput<'host.open'>): Promise<void> {
  return changeStore(() => host('host.open', input));
}

export function openRecent(place: string): Promise<void> {
  return changeStore(() => host('host.openRecent', { place }));
}

async function closeStore(): Promise<void> {
  await host('host.close', {}).catch((error: unknown) => {
    // Another tab has closed it already.
    if (!(error instanceof Refusal && error.code === 'signed_out')) throw error;
  });
}

export function leaveStore(): Promise<void> {
  return changeStore(hostKind === 'server' ? signOut : closeStore);
}

export const testTarget = hostOf('host.test');
export const forgetRecent = hostOf('host.forget');
export const pickFolder = hostOf('host.pickFolder');
