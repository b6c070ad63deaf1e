import type { BuildOptions } from 'rolldown';
import { licenceNotices } from './scripts/licenceNotices.ts';

const forNode = {
  platform: 'node' as const,
  // ssh2 works without its native parts.
  external: [/^@php-wasm\//, 'electron', 'cpu-features', /\.node$/],
  transform: { target: 'node20' },
};

// Libraries are bundled because loading a few files starts a door several times faster than loading hundreds.
export default [
  {
    ...forNode,
    input: {
      cli: 'electron/cli/main.ts',
      desktop: 'electron/desktop/main.ts',
      'ssh-guest': 'electron/ssh/guest/main.ts',
      'php-worker': 'electron/core/php/worker/main.ts',
    },
    // ssh2 is CommonJS.
    transform: { ...forNode.transform, define: { __dirname: 'import.meta.dirname' } },
    plugins: [licenceNotices('dist/licences/back-end.txt')],
    output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
  },
  // A sandboxed preload can only be one CommonJS file.
  { ...forNode, input: 'electron/desktop/preload.ts', output: { file: 'dist/preload.cjs', format: 'cjs' } },
] satisfies BuildOptions[];
