import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  oxc: { target: 'node20' },
  test: {
    include: ['{shared,electron,renderer,demo,scripts}/**/*.test.ts'],
    globalSetup: 'electron/testing/globalSetup.ts',
    setupFiles: 'electron/testing/eachFile.ts',
    // Files share a process, so that the back end is loaded and PHP is compiled once for each worker.
    isolate: false,
    // Tests often wait for a database or another process.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // The usual second is too short on a busy machine.
    expect: { poll: { timeout: 20_000 } },
  },
});
