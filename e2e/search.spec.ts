import { AppWindow } from './app-window';
import { expect, test } from './fixtures';

const ERROR =
  'Subnet redis-subnet is in use by /subscriptions/5d1c0a7e-42b6-4f0e-9a53-7c2e8b6d1f90/resourceGroups/rg-data/providers/Microsoft.Cache/Redis/cache-prod and cannot be deleted';

test('finds an address, and lands on the subnet and the occupant that a pasted error names', async ({ launch }) => {
  const { page } = await launch();
  const window = new AppWindow(page);
  await window.openExample(/Scaling a cluster/);

  await window.button(/^Find/).click();
  await page.keyboard.type('10.0.0.70');
  await expect(window.dialog.getByRole('option').first()).toContainText('AzureFirewallSubnet');
  await expect(window.dialog.getByRole('option', { selected: true })).toContainText('AzureFirewallSubnet');
  await page.keyboard.press('Enter');
  await expect(window.inspector.getByRole('heading', { name: 'AzureFirewallSubnet' })).toBeVisible();

  await window.button(/^Find/).click();
  await page.keyboard.insertText(ERROR);
  await expect(window.dialog).toContainText('InUseSubnetCannotBeDeleted');
  expect(await window.accessibilityFaults()).toEqual([]);
  await page.keyboard.press('Enter');
  await expect(window.inspector.getByRole('heading', { name: 'redis-subnet' })).toBeVisible();
  await expect(window.inspector).toContainText('A write tried to delete a subnet that something is in.');
  await expect(window.subnet('redis-subnet')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.locator('[data-name="cache-prod"]')).toHaveAttribute('data-highlighted', 'true');
});

test('opens with Ctrl K', async ({ launch, host }) => {
  test.skip(host === 'electron', 'The menu takes the key there, and Playwright cannot press it.');
  const { page } = await launch();
  await new AppWindow(page).openExample(/Scaling a cluster/);
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog', { name: 'Find' })).toBeVisible();
});
