import { without } from 'es-toolkit';
import type { BuildOptions } from 'rolldown';
import { licenceNotices } from './scripts/licenceNotices.ts';

const forNode = {
  platform: 'node' as const,
  // ssh2 works without its native parts.
  external: [/^@php-wasm\//, 'electron', 'cpu-features', /\.node$/],
  transform: { target: 'node20' },
};

/**
 * Bundles the programs as CommonJS, since only that can start from compiled code. Each gets a small `<name>.js` that
 * starts it so, except the desktop, whose bundle Electron loads directly.
 */
function bundlesOf(programs: Record<string, string>, dir: string): BuildOptions[] {
  return [
    {
      ...forNode,
      input: programs,
      plugins: [licenceNotices(`${dir}/licences/back-end.txt`)],
      output: {
        dir: `${dir}/chunks`,
        format: 'cjs',
        strict: true,
        dynamicImportInCjs: false,
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name].cjs',
      },
    },
    ...without(Object.keys(programs), 'desktop').map((name) => ({
      ...forNode,
      input: 'electron/base/start.ts',
      output: { file: `${dir}/${name}.js` },
    })),
  ];
}

// Libraries are bundled because loading a few files starts a door several times faster than loading hundreds.
export default [
  ...bundlesOf(
    { cli: 'electron/cli/main.ts', desktop: 'electron/desktop/main.ts', 'ssh-guest': 'electron/ssh/guest/main.ts' },
    'dist',
  ),
  { ...forNode, input: 'electron/core/php/worker/main.ts', output: { file: 'dist/php-worker.js' } },
  {
    ...forNode,
    input: 'electron/core/sheets/worker/main.ts',
    output: { file: 'dist/sheets-worker.js' },
    plugins: [licenceNotices('dist/licences/sheets.txt')],
  },
  // A sandboxed preload can only be one CommonJS file.
  { ...forNode, input: 'electron/desktop/preload.ts', output: { file: 'dist/preload.cjs', format: 'cjs' } },
] satisfies BuildOptions[];
