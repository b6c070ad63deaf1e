import { defineConfig } from 'vitest/config';

export default defineConfig({
  oxc: { target: 'node20' },
  test: {
    include: ['{shared,electron,renderer,demo,scripts}/**/*.test.ts'],
    globalSetup: 'electron/testing/globalSetup.ts',
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
