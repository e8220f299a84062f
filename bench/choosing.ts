import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import { AppWindow } from '../e2e/app-window';
import { launchInBrowser } from '../e2e/hosts/browser';
import { chromiumOptions } from '../e2e/hosts/chromium';
import { percentile } from './frames';
import { atMost, type Result } from './result';
import { TARGET, writeVariedEstate } from './varied-estate';

const SIZES = [10, 1000];
const ROUNDS = 16;

/** Clicks, waits until nothing is busy, and then until the frame after the one that shows it. */
function timedClick(selector: string, position: number): string {
  // As text, since the TypeScript loader adds helpers to functions that the page does not have.
  return `(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    const start = performance.now();
    document.querySelectorAll('${selector}')[${position}].click();
    do await frame(); while (document.querySelector('[aria-busy=true]'));
    await frame();
    return performance.now() - start;
  })()`;
}

async function openEstate(browser: Browser, folder: string, networks: number): Promise<[Page, () => Promise<void>]> {
  const { state, template } = writeVariedEstate(join(folder, String(networks)), networks);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  const { close } = await launchInBrowser(page, { files: [template, state], env: { SUBNETKEEPER_DATA: folder } });
  const window = new AppWindow(page);
  await (await window.menuItem('Change', 'Target and inputs…')).click();
  await window.dialog.getByLabel('Subscription').fill(TARGET.subscription);
  await window.dialog.getByLabel('Resource group').fill(TARGET.resourceGroup);
  await window.button('Preview').click();
  await window.dialog.waitFor({ state: 'hidden' });
  await window.inspector.getByRole('radio', { name: 'Keep it' }).waitFor();
  return [page, close];
}

/** The pages take turns, so that a busy machine slows both alike. The clicks go to and fro between two targets. */
async function compare(work: string, pages: readonly Page[], selector: string): Promise<Result> {
  const times = pages.map((): number[] => []);
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [index, page] of pages.entries()) {
      times[index]?.push(await page.evaluate<number>(timedClick(selector, round % 2)));
    }
  }
  const [small = Number.NaN, large = Number.NaN] = times.map((values) => percentile(values, 0.5));
  const method = `${large.toFixed(0)} ms against ${small.toFixed(0)} ms, median of ${ROUNDS} from click to frame`;
  return atMost(2, `${work} at 1,000 VNets, against 10`, large / small, method);
}

export default async function choosing(): Promise<Result[]> {
  const folder = mkdtempSync(join(tmpdir(), 'subnetkeeper-bench-'));
  const browser = await chromium.launch(chromiumOptions());
  const opened: [Page, () => Promise<void>][] = [];
  try {
    for (const networks of SIZES) opened.push(await openEstate(browser, folder, networks));
    const pages = opened.map(([page]) => page);
    return [
      await compare('Choosing a finding', pages, '[role=option]'),
      await compare('Choosing a fix', pages, '.fix-choices input'),
    ];
  } finally {
    for (const [, close] of opened) await close();
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
