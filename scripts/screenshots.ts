/** Makes the README's picture from the built app: `npm run build`, then `npm run screenshots`. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { AppWindow } from '../e2e/app-window';
import { launchInBrowser } from '../e2e/hosts/browser';
import { chromiumOptions } from '../e2e/hosts/chromium';

const dataFolder = mkdtempSync(join(tmpdir(), 'subnetkeeper-'));
const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
const app = await launchInBrowser(page, { env: { SUBNETKEEPER_DATA: dataFolder } });
try {
  const window = new AppWindow(page);
  await window.openExample(/Scaling a cluster/);
  await window.code.getByRole('tab', { name: 'Safe template' }).click();
  await expect(window.code).toContainText('Previews as safe', { timeout: 30_000 });
  await window.code
    .locator('.cm-changedLine', { hasText: 'redis-subnet' })
    .or(window.code.locator('.cm-line').last())
    .first()
    .scrollIntoViewIfNeeded();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/images/main-job.png', animations: 'disabled' });
} finally {
  await app.close();
  await browser.close();
  rmSync(dataFolder, { recursive: true, force: true });
}
