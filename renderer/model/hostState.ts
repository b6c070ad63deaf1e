import { queryOptions } from '@tanstack/react-query';
import { create } from 'zustand';
import type {
  ConnectionReport,
  HostInput,
  HostMethod,
  HostOutput,
  HostState,
  OpeningProgress,
  Target,
} from '../../shared/api/host.ts';
import { onAbort } from '../../shared/transport/onAbort.ts';
import { Refusal } from '../../shared/util/refusal.ts';
import { host, hostKind, hostOf, signOut } from '../platform/api.ts';
import { flushPersisted } from '../platform/persisted.ts';

export function isCancel(error: unknown): boolean {
  return error instanceof Refusal && error.code === 'cancelled';
}

/** At the start this waits for last time's store, unless the person gives that up. */
function fetchHostState(): Promise<HostState> {
  return withProgress('host.state', {}).catch((error: unknown) =>
    isCancel(error) ? host('host.state', {}) : Promise.reject(error),
  );
}

export const hostStateQuery = queryOptions({ queryKey: ['host'], queryFn: fetchHostState });

/** Every change of store ends in a reload, so that nothing in memory can pass from one store to the next. */
async function changeStore(change: () => Promise<void>): Promise<void> {
  await flushPersisted();
  await change();
  location.reload();
}

/** How far the opening of a store has come, while it lasts. */
export const useOpening = create<{ progress?: OpeningProgress; cancel?(): void }>(() => ({}));

function withProgress<M extends HostMethod>(
  method: M,
  input: HostInput<M>,
  signal?: AbortSignal,
): Promise<HostOutput<M>> {
  const stop = new AbortController();
  const cancel = (): void => stop.abort();
  const stopListening = onAbort(signal, cancel);
  const onProgress = (progress: OpeningProgress): void => useOpening.setState({ progress, cancel });
  return host(method, input, { signal: stop.signal, onProgress }).finally(() => {
    stopListening();
    if (useOpening.getState().cancel === cancel) useOpening.setState({}, true);
  });
}

export function testTarget(target: Target, signal: AbortSignal): Promise<ConnectionReport> {
  return withProgress('host.test', { target }, signal);
}

export function openStore(input: HostInput<'host.open'>, signal?: AbortSignal): Promise<void> {
  return changeStore(() => withProgress('host.open', input, signal));
}

export function openRecent(place: string): Promise<void> {
  return changeStore(() => withProgress('host.openRecent', { place }));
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

export function uninstall(): Promise<void> {
  return changeStore(() => host('host.uninstall', {}));
}

export const addToDatabase = hostOf('host.addToDatabase');
export const forgetRecent = hostOf('host.forget');
export const pickFolder = hostOf('host.pickFolder');
