import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { unpacked } from './unpacked.ts';

const require = createRequire(import.meta.url);

const packageRoot = unpacked(dirname(require.resolve('toolroom/package.json')));

export const version: string = require('toolroom/package.json').version;

/** A file that ships with Toolroom. */
export function shippedPath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** A place in the user's own data folder. */
export function dataPath(...parts: string[]): string {
  return join(process.env.TOOLROOM_HOME || envPaths('toolroom', { suffix: '' }).data, ...parts);
}
