import type { LaunchOptions } from '@playwright/test';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The Chromium on PATH, or else the one that `npx playwright install chromium` fetched. */
export function chromiumOptions(): LaunchOptions {
  return {
    executablePath: NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  };
}
