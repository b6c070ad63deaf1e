import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { clamp, noop } from 'es-toolkit';
import type { Client as SshClient } from 'ssh2';
import type { Method } from '../../shared/api/index.ts';
import { type SshProgress, STOCK_FOLDER } from '../../shared/api/ssh.ts';
import { onAbort } from '../../shared/transport/onAbort.ts';
import { outlivesConnection } from '../../shared/transport/overHttp.ts';
import { messageOf, Refusal, unwrap } from '../../shared/util/refusal.ts';
import { logError } from '../base/log.ts';
import { dataPath } from '../base/paths.ts';
import type { Client, Keeper, Origin } from '../client/client.ts';
import { callsOver } from '../client/client.ts';
import { storeKey, workFolderOf } from '../core/store/store.ts';
import { readBundle } from './bundle.ts';
import { type Destination, destinationOf } from './destination.ts';
import { copyBundle, pullImage, startGuest, uninstall } from './install.ts';
import { hasKeeper, hasOutdatedKeeper, startKeeper, stopKeeper } from './keeper.ts';
import { type Link, linkOver } from './link.ts';
import { OPEN_METHOD, type Opening } from './protocol.ts';
import { type Credentials, RefusedSignIn, signIn } from './signIn.ts';
import { survey } from './survey.ts';
import { say } from './wordings.ts';

/** A firewall may count connections too, so attempts to come back grow rarer, up to this. */
const MAX_RETRY_DELAY_MS = 10_000;

export type SshTarget = Credentials & { address: string; folder?: string; login?: string };

export type SshOptions = {
  signal?: AbortSignal;
  onProgress?(progress: SshProgress): void;
  /** No person has asked for this attempt. */
  isUnattended?: boolean;
};

function nameOf({ user, host, port }: Destination): string {
  return `${user}@${host.includes(':') ? `[${host}]` : host}${port === 22 ? '' : `:${port}`}`;
}

/** A refused sign-in that is marked on disk, so that further attempts stop before they reach the host. */
class MarkedRefusal extends Refusal {}

/** After a refused sign-in, no process on this computer tries that way in by itself until a person has got in. */
async function signInOrRememberRefusal(
  to: Destination,
  target: SshTarget,
  { signal, isUnattended }: SshOptions,
): Promise<SshClient> {
  const marks = dataPath('ssh-refused', storeKey(nameOf(to)));
  const mark = join(marks, target.password === undefined ? 'key' : 'password');
  if (isUnattended && existsSync(mark)) throw new MarkedRefusal('signed_out', say.notRetried(nameOf(to)));
  const client = await signIn(to, target, signal).catch(async (error: unknown) => {
    if (!(error instanceof RefusedSignIn)) throw error;
    await mkdir(marks, { recursive: true, mode: 0o700 })
      .then(() => writeFile(mark, ''))
      .catch(() => Promise.reject(error));
    throw new MarkedRefusal(error.code, error.wording ?? error.message);
  });
  if (!isUnattended) await rm(marks, { recursive: true, force: true });
  return client;
}

type OpenLink = Link & { folder: string; keeper: Keeper };

async function openLink(to: Destination, target: SshTarget, origin: Origin, options: SshOptions): Promise<OpenLink> {
  const report = (step: SshProgress['step'], done = 0, total = 0): void => options.onProgress?.({ step, done, total });
  report('signIn');
  const client = await signInOrRememberRefusal(to, target, options);
  const stopListening = onAbort(options.signal, () => client.destroy());
  try {
    report('findStore');
    const plan = await survey(client, to.host, target.folder?.trim() || STOCK_FOLDER);
    if ('network' in plan && !plan.hasImage) {
      report('pull');
      await pullImage(client);
    }
    const bundle = await readBundle(plan.build);
    let guest = await startGuest(client, plan, bundle);
    if (!guest) {
      report('copy', 0, bundle.bytes);
      await copyBundle(client, plan, bundle, (bytes) => report('copy', clamp(bytes, 1, bundle.bytes), bundle.bytes));
      guest = await startGuest(client, plan, bundle);
    }
    if (!guest) throw new Refusal('no_connection', say.notCopied(plan.home, 'it was removed meanwhile'));
    report('start');
    const link = linkOver(client, guest, (method, stderr) => {
      if (method === OPEN_METHOD) return say.didNotStart(stderr);
      return (outlivesConnection(method) ? say.lostInChange : say.lost)(to.host);
    });
    const { folder, uid, gid } = plan;
    unwrap(await link.send(OPEN_METHOD, { folder, uid, gid, login: target.login, origin } satisfies Opening));
    // Only now, since a Toolroom that is too old to open the store must not take the keeper's place.
    if (hasOutdatedKeeper(plan, bundle)) await startKeeper(client, plan, bundle, true).catch(logError);
    const keeper: Keeper = {
      isOn: async () => hasKeeper(await survey(client, to.host, folder)),
      set: (isOn) => (isOn ? startKeeper(client, plan, bundle) : stopKeeper(client, plan)),
    };
    return { ...link, folder, keeper };
  } catch (error) {
    client.destroy();
    options.signal?.throwIfAborted();
    throw error instanceof Refusal ? error : new Refusal('no_connection', say.noShell(to.host, messageOf(error)));
  } finally {
    stopListening();
  }
}

/** Runs Toolroom beside a hosted store for as long as the client is open. The first call after a drop starts it anew. */
export async function connectOverSsh(given: SshTarget, origin: Origin, options: SshOptions = {}): Promise<Client> {
  const to = await destinationOf(given.address);
  const target = { ...given };
  const first = await openLink(to, target, origin, { isUnattended: origin.door === 'mcp', ...options });
  const closing = new AbortController();
  let current: Promise<OpenLink> | undefined = track(Promise.resolve(first));
  let failures = 0;

  /** Forgets a link once it has ended or failed, so that the next call opens another. A refusal with no mark is final. */
  function track(opening: Promise<OpenLink>): Promise<OpenLink> {
    const forget = (): void => {
      current = undefined;
    };
    opening.then(
      ({ ended }) => {
        failures = 0;
        return ended.then(forget);
      },
      (error: unknown) => {
        if (error instanceof MarkedRefusal) forget();
        else if (!(error instanceof RefusedSignIn))
          setTimeout(forget, Math.min(500 * 2 ** failures++, MAX_RETRY_DELAY_MS)).unref();
      },
    );
    return opening;
  }

  async function linked(): Promise<OpenLink> {
    closing.signal.throwIfAborted();
    const again = { ...target, folder: first.folder, ask: undefined };
    current ??= track(openLink(to, again, origin, { isUnattended: true, signal: closing.signal }));
    return current;
  }

  const call = callsOver(async (method, input, sendOptions) => {
    const link = await linked();
    sendOptions?.signal?.throwIfAborted();
    return link.send(method, input, sendOptions);
  });

  const place = `ssh://${nameOf(to)}${first.folder}`;
  return {
    call,
    place,
    workFolder: workFolderOf(storeKey(place)),
    warmUp: () => void call('host.warmUp' as Method, {}).catch(noop),
    keeper: {
      isOn: async () => (await linked()).keeper.isOn(),
      set: async (isOn) => (await linked()).keeper.set(isOn),
    },
    async close() {
      closing.abort();
      await current?.then((link) => link.close(), noop);
    },
  };
}

/** Takes all of Toolroom's own files off the host. It refuses while any connection uses them. */
export async function removeFromHost(target: SshTarget): Promise<void> {
  const client = await signInOrRememberRefusal(await destinationOf(target.address), target, {});
  await uninstall(client).finally(() => client.end());
}
