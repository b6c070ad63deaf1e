import { homedir } from 'node:os';
import { noop } from 'es-toolkit';
import type { Target } from '../../shared/api/host.ts';
import { dataPath } from '../base/paths.ts';
import type { Client, Origin } from '../client/client.ts';
import type { App, openApp } from '../core/api/app.ts';
import type { SshOptions, SshTarget } from '../ssh/connect.ts';

const SIGN_OUT_MS = 2000;

export type ReachOptions = SshOptions & Pick<SshTarget, 'ask'> & { openApp?: typeof openApp };

/** A path as people paste it: quoted by a file manager, or beginning with `~`. */
export function cleanPath(typed: string): string {
  return typed
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .replace(/^~(?=$|[/\\])/, () => homedir());
}

export function sshTargetOf({ auth, keyFile = '', secret, kind: _kind, ...rest }: Target & { kind: 'ssh' }): SshTarget {
  if (auth === 'password') return { ...rest, password: secret ?? '' };
  return auth === 'key' ? { ...rest, keyFile: cleanPath(keyFile), passphrase: secret } : rest;
}

/**
 * Connects the window, the CLI or MCP to a store. `app` is there when the store is open in this process. Each way is
 * loaded only when it is taken, so that help and MCP's handshake are instant.
 */
export async function reach(target: Target, origin: Origin, options: ReachOptions): Promise<Client & { app?: App }> {
  switch (target.kind) {
    case 'demo': {
      const folder = dataPath('demo');
      await (await import('../../demo/createDemo.ts')).createDemo(folder);
      return reach({ kind: 'folder', folder }, origin, options);
    }
    case 'folder':
      return (await import('../client/direct.ts')).connectDirect(target, origin, options.openApp);
    case 'ssh': {
      const { connectOverSsh } = await import('../ssh/connect.ts');
      return connectOverSsh({ ...sshTargetOf(target), ask: options.ask }, origin, options);
    }
    case 'server': {
      const { connectToServer, signInToServer } = await import('../client/remote.ts');
      const { url, login, secret = '' } = target;
      if (!login) return connectToServer({ url, key: secret }, origin);
      const client = await connectToServer({ url, key: await signInToServer(url, login, secret, origin) }, origin);
      // A sign-in that the server cannot be told of runs out by itself.
      const close = (): Promise<void> =>
        client.call('auth.signOut', {}, { signal: AbortSignal.timeout(SIGN_OUT_MS) }).then(noop, noop);
      return { ...client, close };
    }
  }
}
