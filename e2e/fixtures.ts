import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { INSTALLED } from '../backend/api/installed';
import type { App, LaunchOptions } from './hosts/app';
import { CLI, launchInBrowser } from './hosts/browser';
import { chromiumOptions } from './hosts/chromium';
import { ELECTRON, launchInElectron } from './hosts/electron';

export { expect } from '@playwright/test';

export interface HostOptions {
  host: 'browser' | 'electron';
}

interface Fixtures {
  /** An empty folder of this test's own. */
  folder: string;
  /** Starts the product. Launches within one test share a data folder, and end with the test. */
  launch: (options?: LaunchOptions) => Promise<App>;
}

export const test = base.extend<HostOptions & Fixtures>({
  host: ['browser', { option: true }],
  launchOptions: [chromiumOptions(), { scope: 'worker' }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use, testInfo) => {
    const folder = testInfo.outputPath('files');
    mkdirSync(folder, { recursive: true });
    await use(folder);
  },

  launch: async ({ host, context }, use, testInfo) => {
    testInfo.skip(
      host === 'electron' && !ELECTRON,
      "Electron's binary is not here: `npx install-electron` fetches it.",
    );
    const apps: App[] = [];
    await use(async ({ files, env } = {}) => {
      const options = { files, env: { SUBNETKEEPER_DATA: testInfo.outputPath('data'), ...env } };
      const app =
        host === 'electron' ? await launchInElectron(options) : await launchInBrowser(await context.newPage(), options);
      apps.push(app);
      return app;
    });
    for (const app of apps) await app.close();
  },
});

/** Copies a bundled example into `folder`, where a journey may change it, and returns the copy's path. */
export function copyExample(name: string, folder: string): string {
  const copy = join(folder, name);
  cpSync(join(INSTALLED.examples, name), copy, { recursive: true });
  return copy;
}

export function runCli(...args: string[]): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
}
