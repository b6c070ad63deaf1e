import type { Launcher, Target } from '../../../shared/api/host.ts';
import { STOCK_FOLDER } from '../../../shared/api/ssh.ts';
import { cliLauncher } from '../../base/launcher.ts';
import type { Client } from '../../client/client.ts';

export type OpenStore = { client: Client; target: Target };

/** How a program on this computer gets to the open store. It holds no secret. */
export function launcherFor({ client, target }: OpenStore): Launcher & { place: string } {
  const { command, args, env } = cliLauncher();
  if (target.kind !== 'ssh') return { command, args, env, place: client.place };
  const { address, auth, keyFile, folder } = target;
  const agent = auth === 'agent' && process.env.SSH_AUTH_SOCK;
  return {
    command,
    args: [...args, '--ssh', address.trim(), ...(auth === 'key' && keyFile ? ['--ssh-key', keyFile] : [])],
    env: { ...env, ...(agent && { SSH_AUTH_SOCK: agent }) },
    place: folder?.trim() || STOCK_FOLDER,
  };
}
