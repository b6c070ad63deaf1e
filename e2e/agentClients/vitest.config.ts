import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

export default defineConfig({
  ...usual,
  test: { ...usual.test, include: ['e2e/agentClients/*.check.ts'], testTimeout: 300_000, reporters: 'verbose' },
});
