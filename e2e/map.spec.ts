import { readFileSync } from 'node:fs';
import { writeVariedEstate } from '../bench/varied-estate';
import { AppWindow } from './app-window';
import { expect, test } from './fixtures';
import { chooseTarget } from './varied-estate';

/** A scaled element's ratio is rounded to just under 1. */
const WHOLE = { ratio: 0.999 };
const mapOf = (page) => page.getByRole('application', { name: /^Network map/ });
const itemOf = (page, name) => mapOf(page).locator(`[data-name="${name}"]`);

async function openExample(launch, title) {
  const app = await launch();
  const window = new AppWindow(app.page);
  await window.openExample(title);
  return { app, window, page: app.page };
}

async function openEstate(launch, folder, networks) {
  const { template, state } = writeVariedEstate(folder, networks);
  const app = await launch({ files: [template, state] });
  const window = new AppWindow(app.page);
  await chooseTarget(window);
  return { app, window, page: app.page };
}

test('shows each view with everything in the same place', async ({ launch }) => {
  const { window, page } = await openExample(launch, /Scaling a cluster/);
  const redis = window.subnet('redis-subnet');
  await expect(redis).toBeInViewport(WHOLE);
  await expect(itemOf(page, 'cache-prod')).toHaveAccessibleName(/Blocks it, Redis cache, affected/);
  const place = await redis.boundingBox();

  for (const [view, presence, words] of [
    ['Now', 'present', /\d+ of 27/],
    ['After', 'present', /Refused, so it stays/],
    ['With the fix', 'present', /Kept/],
    ['Change', 'struck', /Delete refused: in use/],
  ]) {
    await page.getByRole('radio', { name: view, exact: true }).click();
    await expect(redis).toContainText(words);
    await expect(redis).toHaveAttribute('data-presence', presence);
    expect(await redis.boundingBox()).toEqual(place);
  }
});

test('is worked by the keyboard, and folds without hiding a loss', async ({ launch }) => {
  const { window, page } = await openExample(launch, /Scaling a cluster/);
  await expect(window.subnet('redis-subnet')).toHaveAttribute('aria-pressed', 'true');
  await mapOf(page).focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(window.row(/staging/)).toHaveAttribute('aria-selected', 'true');

  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp', 'Space']) await page.keyboard.press(key);
  await expect(window.subnet('staging')).toHaveCount(0);
  await expect(itemOf(page, 'k8s-vnet')).toContainText('1 refused · 5 lost');

  await window.row(/virtual-nodes/).click();
  await expect(window.subnet('virtual-nodes')).toBeInViewport();
});

test('fills a window that grows, until the map is moved by hand', async ({ launch }) => {
  const { window, page } = await openExample(launch, /Scaling a cluster/);
  const width = async () => (await window.subnet('staging').boundingBox()).width;
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect.poll(width).toBeLessThan(280);
  await window.row(/staging/).click();
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expect.poll(width).toBeGreaterThan(340);

  await mapOf(page).press('Shift+ArrowRight');
  const byHand = await width();
  await page.setViewportSize({ width: 1600, height: 900 });
  await expect.poll(async () => (await mapOf(page).boundingBox()).width).toBeLessThan(1000);
  expect(await width()).toBeCloseTo(byHand);
});

test('saves the map as SVG and as PNG', async ({ launch, folder }) => {
  const { app, window, page } = await openExample(launch, /Scaling a cluster/);
  const save = async (format) => {
    await window.button('Save the map').click();
    return readFileSync(await app.saveFile(page.getByRole('menuitem', { name: `Save as ${format}` }), folder));
  };
  const svg = String(await save('SVG'));
  expect(svg).toContain('text-decoration="line-through">redis-subnet<');
  // A PNG gives its width at byte 16. It could only be made if the browser took the SVG for well-formed.
  expect((await save('PNG')).readUInt32BE(16)).toBe(2 * Number(/ width="(\d+)"/.exec(svg)[1]));
});

test('shows a pool crossing over into the wrong VPC', async ({ launch }) => {
  const { page } = await openExample(launch, /wrong VPC/);
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(itemOf(page, 'shop-search')).toHaveAttribute('data-mark', 'reject');
  await expect(mapOf(page).locator('[data-link="crossing"]')).toHaveCount(2);
  for (const name of ['shop-vpc', 'analytics-vpc']) await expect(itemOf(page, name)).toBeInViewport(WHOLE);
});

test('finds its way in an estate of 300 networks', async ({ launch, folder }) => {
  const { window, page } = await openEstate(launch, folder, 300);
  const lost = (name) => window.subnet(name).and(page.locator('[data-mark="delete"]'));
  await expect(lost('snet-redis')).toBeInViewport(WHOLE);
  await expect(lost('snet-jobs')).not.toBeInViewport();
  await window.row(/snet-jobs/).click();
  await expect(lost('snet-jobs')).toBeInViewport(WHOLE);
  await window.button(/more out of view/).click();
  await expect(lost('snet-redis')).toBeInViewport(WHOLE);

  await window.button('Neighbours').click();
  await expect(window.button('Neighbours of vnet-identity-2: 2 networks')).toBeVisible();
  await window.row(/snet-redis/).click();
  await expect(lost('snet-redis')).toBeInViewport(WHOLE);
  await window.button('Changes only').click();
  await window.button('Changes only: 4 networks').click();

  await window.button('Show the whole map').click();
  await expect(page.getByRole('img', { name: /^The map from afar/ })).toBeVisible();
  await expect(mapOf(page).getByRole('button')).toHaveCount(0);

  // One of 1,000 subnets, in a folded network, in a folded group.
  await page.getByRole('tab', { name: 'Subnets' }).click();
  await page.getByRole('searchbox', { name: 'Filter subnets' }).fill('172.16.200.10');
  await page.getByRole('row', { name: /snet-tenant-800/ }).click();
  await page.getByRole('tab', { name: 'Map' }).click();
  await expect(window.subnet('snet-tenant-800')).toBeInViewport(WHOLE);
  await expect(itemOf(page, '988 more subnets')).toHaveCount(1);
});

test('lists, sorts and exports subnets', async ({ launch, folder }) => {
  const { app, window, page } = await openEstate(launch, folder, 50);
  await page.getByRole('tab', { name: 'Subnets' }).click();
  const rows = page.getByRole('grid', { name: 'Subnets' }).getByRole('row');
  await expect(rows.nth(1)).toContainText('Delete refused');
  expect(await rows.count()).toBeLessThan(60);
  await window.button('Used').click();
  await page.getByRole('searchbox', { name: 'Filter subnets' }).fill('vnet-search-1 10.0.16.0/20');
  await expect(rows.getByRole('rowheader')).toHaveText([/nodes/, /endpoints/, /redis/, /apps/, /jobs/]);
  const csv = readFileSync(await app.saveFile(window.button('Export CSV'), folder), 'utf8');
  expect(csv.trimEnd().split('\r\n')).toHaveLength(6);
  expect(csv).toContain('snet-redis,Delete refused: in use,10.0.18.0/26,1,59,vnet-search-1,');
  expect(await window.accessibilityFaults()).toEqual([]);
});

test('has a legend, and unfolds a network where it is when it is chosen', async ({ launch }) => {
  const { window, page } = await openExample(launch, /Scaling a cluster/);
  const hub = itemOf(page, 'hub');
  const { x, y } = await hub.boundingBox();
  await hub.click();
  await expect(window.button('Fold hub')).toBeVisible();
  expect(await hub.boundingBox()).toMatchObject({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });

  await window.button('Legend').click();
  await expect(page.getByRole('dialog', { name: 'Legend' })).toContainText('Loses a link or a setting');
  expect(await window.accessibilityFaults()).toEqual([]);
});

test('finds the next free block', async ({ launch, folder }) => {
  const { window, page } = await openEstate(launch, folder, 30);
  await page.getByRole('tab', { name: 'Addresses' }).click();
  const pane = page.getByRole('tabpanel', { name: 'Addresses' });
  await expect(pane.getByLabel('Free block', { exact: true })).toHaveText('10.0.17.0/24');
  await expect(pane.getByRole('button', { name: /snet-redis − Delete/ })).toBeVisible();
  // 10.0.18.0/23 would be free, if the deletion of snet-redis were taken for granted.
  await pane.getByLabel('Next free block').selectOption('/23 · 507 usable');
  await expect(pane.getByLabel('Free block', { exact: true })).toHaveText('10.0.26.0/23');
  expect(await window.accessibilityFaults()).toEqual([]);
});
