import type { Launcher } from '../shared/api/host.ts';
import { shippedPath } from './paths.ts';

/** How another program starts this very installation's CLI: with its Node, or with the app's binary acting as Node. */
export function cliLauncher(): Launcher {
  const { TOOLROOM_HOME } = process.env;
  return {
    command: process.execPath,
    args: [shippedPath('dist/cli.js')],
    env: { ...(TOOLROOM_HOME && { TOOLROOM_HOME }), ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) },
  };
}
