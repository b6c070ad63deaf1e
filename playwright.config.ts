import { defineConfig } from '@playwright/test';
import { browserOptions } from './scripts/browser.ts';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: ['./e2e/buildWindow.ts', './electron/testing/globalSetup.ts'],
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    // A page lives for seconds, so optimising its code costs more than it saves.
    launchOptions: browserOptions('--js-flags=--max-opt=1 --min-semi-space-size=64'),
    // The page's storage is emptied between tests, and its compiled code is kept.
    reuseContext: true,
    viewport: { width: 1280, height: 720 },
    locale: 'en-US',
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 20_000,
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
  },
});
