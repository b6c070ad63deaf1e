import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = 'node_modules/electron';

export const ELECTRON_INSTALLER = join(PACKAGE, 'install.js');

/** Electron's binary, if it has been downloaded. Importing the package to ask would start the download. */
export function findElectron(): string | undefined {
  const note = join(PACKAGE, 'path.txt');
  const binary = existsSync(note) ? join(PACKAGE, 'dist', readFileSync(note, 'utf8')) : undefined;
  return binary && existsSync(binary) ? binary : undefined;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
