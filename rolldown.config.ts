import type { BuildOptions } from 'rolldown';
import { licenceNotices } from './scripts/licenceNotices.ts';

const forNode = {
  platform: 'node' as const,
  // ssh2 works without its native parts.
  external: [/^@php-wasm\//, 'electron', 'cpu-features', /\.node$/],
  transform: { target: 'node20' },
};

const programs = {
  cli: 'electron/cli/main.ts',
  desktop: 'electron/desktop/main.ts',
  'ssh-guest': 'electron/ssh/guest/main.ts',
};

// Libraries are bundled because loading a few files starts a door several times faster than loading hundreds.
export default [
  {
    ...forNode,
    input: programs,
    plugins: [licenceNotices('dist/licences/back-end.txt')],
    // Only CommonJS can be started from compiled code.
    output: {
      dir: 'dist/chunks',
      format: 'cjs',
      strict: true,
      dynamicImportInCjs: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
    },
  },
  ...Object.keys(programs).map((name) => ({
    ...forNode,
    input: 'electron/base/start.ts',
    output: { file: `dist/${name}.js` },
  })),
  { ...forNode, input: 'electron/core/php/worker/main.ts', output: { file: 'dist/php-worker.js' } },
  // A sandboxed preload can only be one CommonJS file.
  { ...forNode, input: 'electron/desktop/preload.ts', output: { file: 'dist/preload.cjs', format: 'cjs' } },
] satisfies BuildOptions[];
