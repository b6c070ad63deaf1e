import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { licenceNotices } from './scripts/licenceNotices.ts';

export default defineConfig({
  root: 'renderer',
  // Relative, so that a proxy may serve the window under any path.
  base: './',
  plugins: [react(), licenceNotices('dist/licences/window.txt')],
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    outDir: '../dist/window',
    emptyOutDir: true,
    target: 'es2023',
    rolldownOptions: {
      output: {
        // What the later screens share comes as one file. In dozens, the requests take longer than the code.
        codeSplitting: {
          groups: [
            { name: 'start', tags: ['$initial'] },
            { name: 'screens', minShareCount: 2, test: (id) => !/monaco|tiptap|prosemirror|RichText/.test(id) },
          ],
        },
      },
    },
    reportCompressedSize: false,
    // Monaco is one large chunk, loaded only when code is first shown.
    chunkSizeWarningLimit: 5000,
  },
});
