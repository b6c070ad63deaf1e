import { defineConfig } from 'rolldown';

// Libraries are bundled because loading a few files starts a door several times faster than loading hundreds.
export default defineConfig({
  input: { cli: 'electron/cli/main.ts', 'php-worker': 'electron/php/worker/main.ts' },
  platform: 'node',
  external: [/^@php-wasm\//],
  transform: { target: 'node20' },
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
});
