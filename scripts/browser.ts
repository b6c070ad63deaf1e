import type { LaunchOptions } from '@playwright/test';
import which from 'which';

const BROWSERS = [
  // It has no browser's interface to build for each test, which makes it much quicker.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:/Program Files/Google/Chrome/Application/chrome.exe',
  'C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe',
];

/** The Chromium on this computer. `TOOLROOM_CHROMIUM` names another. */
export function findBrowser(): string | undefined {
  const names = process.env.TOOLROOM_CHROMIUM ? [process.env.TOOLROOM_CHROMIUM] : BROWSERS;
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export function browserOptions(...flags: string[]): LaunchOptions {
  return {
    executablePath: findBrowser(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-gpu', ...flags],
  };
}
