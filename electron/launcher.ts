import type { Launcher } from '../shared/api/host.ts';
import { shippedPath } from './paths.ts';

// An AppImage is mounted at a new path on every start, so its script is found from the running binary.
const APPIMAGE_SCRIPT =
  "process.argv.splice(1, 0, 'toolroom'); import(require('url').pathToFileURL(" +
  "require('path').join(process.execPath, '../resources/app.asar.unpacked/dist/cli.js')))";

/** How another program starts this very installation's CLI: with its Node, or with the app's binary acting as Node. */
export function cliLauncher(): Launcher {
  const args = [shippedPath('dist/cli.js')];
  const home: Launcher['env'] = process.env.TOOLROOM_HOME ? { TOOLROOM_HOME: process.env.TOOLROOM_HOME } : {};
  if (!process.versions.electron) return { command: process.execPath, args, env: home };
  const env = { ...home, ELECTRON_RUN_AS_NODE: '1' };
  if (process.env.APPIMAGE) return { command: process.env.APPIMAGE, args: ['-e', APPIMAGE_SCRIPT, '--'], env };
  return { command: process.execPath, args, env };
}
