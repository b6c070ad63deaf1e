import { defineConfig } from 'vitest/config';

export default defineConfig({
  oxc: { target: 'node20' },
  test: {
    include: ['{shared,electron,renderer,demo,scripts}/**/*.test.ts'],
    globalSetup: 'electron/testing/globalSetup.ts',
    // The default leaves a core free, which on two is half of them.
    maxWorkers: '100%',
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
