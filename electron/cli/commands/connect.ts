import type { Command } from 'commander';
import type { Target } from '../../../shared/api/host.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Client, Origin } from '../../client/client.ts';
import { reach } from '../../host/reach.ts';
import { inTerminal } from '../../ssh/terminal.ts';
import { stopSignal } from './stopSignal.ts';

export type StoreOptions = { store?: string; as?: string; server?: string; ssh?: string; sshKey?: string };

/** The store that the global options name. Secrets come from the environment, never from the command line. */
export function targetOf({ store, as: login, server, ssh, sshKey }: StoreOptions): Target {
  if (server !== undefined) return { kind: 'server', url: server, secret: process.env.TOOLROOM_KEY };
  if (ssh === undefined) return { kind: 'folder', folder: store ?? '.', login };
  const secret = process.env.TOOLROOM_SSH_PASSWORD || undefined;
  const auth = sshKey ? 'key' : secret ? 'password' : 'agent';
  const fingerprint = process.env.TOOLROOM_SSH_FINGERPRINT;
  return { kind: 'ssh', address: ssh, folder: store, login, auth, keyFile: sshKey || undefined, secret, fingerprint };
}

export async function connect(options: StoreOptions, origin: Origin): Promise<Client> {
  const target = targetOf(options);
  if (target.kind === 'server' && !target.secret)
    throw new Refusal('signed_out', '--server needs your personal key in TOOLROOM_KEY. The owner issues one.');
  return reach(target, origin, inTerminal);
}

/** Starts PHP while the store is still being opened, for a command that is sure to run a module. */
export async function startPhpEarly(command: Command): Promise<void> {
  if (targetOf(command.optsWithGlobals<StoreOptions>()).kind !== 'folder') return;
  (await import('../../core/php/phpWorker.ts')).PhpWorker.startAhead();
}

/** Runs one command's work on the store, and always leaves it. Ctrl+C cancels the work rather than cutting it off. */
export async function withClient(
  command: Command,
  work: (client: Client, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const client = await connect(command.optsWithGlobals<StoreOptions>(), { door: 'cli', client: 'toolroom' });
  try {
    await work(client, stopSignal());
  } finally {
    await client.close();
  }
}
