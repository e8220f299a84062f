import { expect, test } from './fixtures';

test('the page loads within its content security policy, and cannot step outside it', async ({ launch }) => {
  const { page } = await launch();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.reload();
  await expect(page.locator('#root > *').first()).toBeVisible();
  expect(errors).toEqual([]);

  await page.evaluate(() => {
    const script = document.createElement('script');
    script.textContent = 'document.title = "injected"';
    document.head.append(script);
  });
  await expect.poll(() => errors.join()).toContain('Content Security Policy');
  await expect(page).toHaveTitle(/Subnetkeeper/);
  expect(await page.evaluate(() => 'require' in window || 'process' in window)).toBe(false);
});
