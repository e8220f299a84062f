/** Draws `assets/icon.png`, from which electron-builder makes each system's icon. Run it after editing the SVG. */
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { chromiumOptions } from '../e2e/hosts/chromium';

const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ viewport: { width: 1024, height: 1024 } });
await page.setContent(`<body style="margin: 0">${readFileSync('assets/icon.svg', 'utf8')}</body>`);
await page.screenshot({ path: 'assets/icon.png', omitBackground: true });
await browser.close();
