import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import type { App, LaunchOptions } from './app';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts `subnetkeeper serve`, and opens the address that it prints in `page`. */
export async function launchInBrowser(page: Page, { files = [], env }: LaunchOptions): Promise<App> {
  const serve = spawn(process.execPath, [CLI, 'serve', '--no-open', ...files], { env: { ...process.env, ...env } });
  const exited = once(serve, 'close');
  const lines = createInterface(serve.stdout);
  let errors = '';
  serve.stderr.on('data', (text) => {
    errors += text;
  });

  async function nextOpenedUrl(): Promise<string> {
    const [line] = await Promise.race([once(lines, 'line'), exited]);
    if (typeof line !== 'string') throw new Error(`subnetkeeper serve stopped:\n${errors}`);
    return line;
  }

  await page.goto(await nextOpenedUrl());
  return {
    page,
    nextOpenedUrl,
    async openFiles(trigger, paths) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), trigger.click()]);
      await chooser.setFiles([...paths]);
    },
    async saveFile(trigger, folder) {
      const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
      const path = join(folder, download.suggestedFilename());
      await download.saveAs(path);
      return path;
    },
    async close() {
      serve.kill();
      await exited;
    },
  };
}
