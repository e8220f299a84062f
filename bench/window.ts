import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Locator, type Page } from '@playwright/test';
import { AppWindow } from '../e2e/app-window';
import { launchInBrowser } from '../e2e/hosts/browser';
import { chromiumOptions } from '../e2e/hosts/chromium';
import { chooseTarget } from '../e2e/varied-estate';
import { frameTimes, percentile } from './frames';
import { atMost, type Result } from './result';
import { writeVariedEstate } from './varied-estate';

const [FEW, MANY] = [10, 1000];
const MOST_RATIO = 2;
const CHOICES = 20;
const VIEWPORT = { width: 1440, height: 900 };

/** Milliseconds. */
type Timings = Record<'finding' | 'fix' | 'frame', number>;

/** From a click until the page has an element that matches `done`, and has painted it. */
function timeClick(target: Locator, done: string): Promise<number> {
  return target.evaluate(async (element: HTMLElement, selector) => {
    const start = performance.now();
    element.click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector));
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
  }, done);
}

async function medianOf(page: Page, choose: (turn: number) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let turn = 0; turn < CHOICES; turn++) {
    // The map's glide to the last choice must be over.
    await page.waitForTimeout(250);
    times.push(await choose(turn));
  }
  return percentile(times, 0.5);
}

async function measureIn(window: AppWindow): Promise<Timings> {
  const { page } = window;
  await chooseTarget(window);
  await window.button('Unfold all').click();
  const finding = await medianOf(page, (turn) => {
    const name = turn % 2 === 0 ? 'snet-jobs' : 'snet-redis';
    return timeClick(window.row(new RegExp(name)), `[data-name="${name}"][aria-pressed="true"]`);
  });
  await page.getByRole('radio', { name: 'With the fix' }).click();
  const fix = await medianOf(page, (turn) => {
    const choice = window.inspector.getByRole('radio', { name: turn % 2 === 0 ? /^Leave .* out/ : /^Keep it/ });
    return timeClick(choice, '.fix-summary[aria-busy="false"]');
  });
  await page.getByRole('radio', { name: 'Change', exact: true }).click();
  return { finding, fix, frame: percentile(await frameTimes(page), 0.95) };
}

async function measure(browser: Browser, networks: number): Promise<Timings> {
  const folder = mkdtempSync(join(tmpdir(), 'subnetkeeper-bench-'));
  const { template, state } = writeVariedEstate(folder, networks);
  const page = await browser.newPage({ viewport: VIEWPORT });
  const app = await launchInBrowser(page, { files: [template, state], env: { SUBNETKEEPER_DATA: folder } });
  try {
    return await measureIn(new AppWindow(page));
  } finally {
    await page.close();
    await app.close();
    rmSync(folder, { recursive: true });
  }
}

const WORK = [
  ['finding', 'choosing a finding', `the median of ${CHOICES} clicks, until the map shows the selection`],
  ['fix', 'choosing a fix', `the median of ${CHOICES} clicks, until the fix is previewed and drawn`],
  [
    'frame',
    'panning and zooming',
    'the 95th-percentile frame while the mouse drags at four sizes and zooms between them',
  ],
] as const;

/** Needs `npm run build`. */
export default async function benchmarkWindow(): Promise<Result[]> {
  const browser = await chromium.launch(chromiumOptions());
  try {
    const [few, many] = [await measure(browser, FEW), await measure(browser, MANY)];
    return WORK.map(([timing, work, method]) => {
      const times = `${Math.round(many[timing])} ms against ${Math.round(few[timing])} ms`;
      return atMost(
        MOST_RATIO,
        `In the app, ${work} at 1,000 VNets, over ${FEW}`,
        many[timing] / few[timing],
        `${times}; ${method}`,
      );
    });
  } finally {
    await browser.close();
  }
}
