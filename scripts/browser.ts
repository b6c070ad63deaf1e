import type { LaunchOptions } from '@playwright/test';
import which from 'which';

export function browserOptions(): LaunchOptions {
  return {
    executablePath: process.env.TOOLROOM_CHROMIUM ?? which.sync('chromium'),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-gpu'],
  };
}
