import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';

const require = createRequire(import.meta.url);

// Workers, WebAssembly and spawned programs cannot read an asar archive, so the package unpacks what they need.
const packageRoot = dirname(require.resolve('toolroom/package.json')).replace(/app\.asar$/, 'app.asar.unpacked');

export const version: string = require('toolroom/package.json').version;

/** A file that ships with Toolroom. */
export function shippedPath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** A place in the user's own data folder. */
export function dataPath(...parts: string[]): string {
  return join(process.env.TOOLROOM_HOME || envPaths('toolroom', { suffix: '' }).data, ...parts);
}
