import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config.ts';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: 'manual.ts',
  globalSetup: ['../buildWindow.ts', '../../electron/testing/globalSetup.ts'],
  use: { ...tests.use, actionTimeout: 30_000, viewport: { width: 1440, height: 860 } },
});
