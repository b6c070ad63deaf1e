import { defineConfig } from 'vitest/config';

// scripts/testHost.ts starts the machine. Its processor is emulated, so all is many times slower than on a real host.
export default defineConfig({
  oxc: { target: 'node20' },
  test: {
    include: ['electron/testing/stockHost/checks.ts'],
    reporters: 'verbose',
    bail: 1,
    testTimeout: 20 * 60_000,
    hookTimeout: 20 * 60_000,
    expect: { poll: { timeout: 10 * 60_000, interval: 5000 } },
  },
});
