import { pickBy } from 'es-toolkit';
import type { Launcher } from '../../shared/api/host.ts';
import { shippedPath } from './paths.ts';

/** MCP clients start a server with a bare environment. Without these it would miss the store's settings or its database. */
const HANDED_ON = ['TOOLROOM_HOME', 'XDG_DATA_HOME', 'TOOLROOM_MYSQLD', 'NODE_EXTRA_CA_CERTS'];

/** How another program starts this very installation's CLI: with its Node, or with the app's binary acting as Node. */
export function cliLauncher(): Launcher {
  const env = pickBy(
    process.env,
    (value, name) => Boolean(value) && HANDED_ON.includes(String(name)),
  ) as Launcher['env'];
  return {
    command: process.execPath,
    args: [shippedPath('dist/cli.js')],
    env: { ...env, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) },
  };
}
