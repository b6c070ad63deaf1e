import type { Command } from 'commander';
import { Refusal } from '../../../shared/util/refusal.ts';
import type { Client, Origin } from '../../client/client.ts';
import { stopSignal } from './stopSignal.ts';

export type StoreOptions = { store?: string; as?: string; server?: string; ssh?: string; sshKey?: string };

/** Connects as the global options say. The back end is loaded only here, so that help and MCP's handshake are instant. */
export async function connect(options: StoreOptions, origin: Origin): Promise<Client> {
  if (options.ssh !== undefined) {
    const { connectFromTerminal } = await import('../../ssh/terminal.ts');
    return connectFromTerminal({ ...options, ssh: options.ssh }, origin);
  }
  if (options.server === undefined) {
    const { connectDirect } = await import('../../client/direct.ts');
    return connectDirect({ folder: options.store ?? '.', login: options.as }, origin);
  }
  const key = process.env.TOOLROOM_KEY;
  if (!key) throw new Refusal('signed_out', '--server needs your personal key in TOOLROOM_KEY. The owner issues one.');
  const { connectToServer } = await import('../../client/remote.ts');
  return connectToServer({ url: options.server, key }, origin);
}

/** Starts PHP while the store is still being opened, for a command that is sure to run a module. */
export async function startPhpEarly(command: Command): Promise<void> {
  const { server, ssh } = command.optsWithGlobals<StoreOptions>();
  if (server !== undefined || ssh !== undefined) return;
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
