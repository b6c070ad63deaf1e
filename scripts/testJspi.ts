// php-wasm has a second build for engines with JavaScript Promise Integration, and Electron's Node picks that one.
import { join } from 'node:path';
import { dataPath } from '../electron/base/paths.ts';
import { givenArguments, outputOf, step } from './step.ts';
import { database, fromCondaForge, provide } from './systemPackages.ts';

const folder = dataPath('tools/node-jspi');
const candidates = [process.execPath, join(folder, process.platform === 'win32' ? 'node.exe' : 'bin/node')];
const findNode = (): string | undefined =>
  candidates.find((path) => outputOf(`"${path}" -p "typeof WebAssembly.Suspending"`).includes('function'));
const node = {
  name: 'A Node with JSPI',
  isPresent: async () => findNode() !== undefined,
  commands: fromCondaForge(folder, '"nodejs>=25"'),
};
if (!(await provide(database, 'the tests')) || !(await provide(node, 'these tests'))) process.exit(1);

const files = givenArguments() || 'electron/core/php electron/core/engine electron/core/methods';
step('PHP tests with JSPI', `"${findNode()}" node_modules/vitest/vitest.mjs run ${files}`);
