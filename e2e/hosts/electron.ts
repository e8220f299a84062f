import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { _electron, type ElectronApplication, expect } from '@playwright/test';
import { findElectron } from '../../scripts/electron-binary.mjs';
import type { App, LaunchOptions } from './app';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const ELECTRON: string | undefined = findElectron(ROOT);

/** Starts the desktop app. Playwright cannot reach native dialogs, so their answers are given in the main process. */
export async function launchInElectron({ files = [], env }: LaunchOptions): Promise<App> {
  const electron = await _electron.launch({
    executablePath: ELECTRON,
    args: [ROOT, ...files],
    env: { ...(process.env as Record<string, string>), ...env },
  });
  return {
    page: await electron.firstWindow(),
    nextOpenedUrl: () => nextOpenedUrl(electron),
    async openFiles(trigger, paths) {
      await electron.evaluate(
        ({ dialog }, filePaths) => {
          dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
        },
        [...paths],
      );
      await trigger.click();
    },
    async saveFile(trigger, folder) {
      const [path] = await Promise.all([answerSaveDialog(electron, folder), trigger.click()]);
      await expect.poll(() => existsSync(path)).toBe(true);
      return path;
    },
    close: () => electron.close(),
  };
}

function nextOpenedUrl(electron: ElectronApplication): Promise<string> {
  return electron.evaluate(
    ({ shell }) =>
      new Promise<string>((resolve) => {
        shell.openExternal = async (url) => resolve(url);
      }),
  );
}

/** The backend saves through a dialog. What the page makes itself, such as a picture, is a download. */
function answerSaveDialog(electron: ElectronApplication, folder: string): Promise<string> {
  return electron.evaluate(
    ({ dialog, session }, prefix) =>
      new Promise<string>((resolve) => {
        const choose = (offered = ''): string => {
          const path = prefix + offered.split(/[\\/]/).at(-1);
          resolve(path);
          return path;
        };
        dialog.showSaveDialog = async (_window: unknown, options?: Electron.SaveDialogOptions) => ({
          canceled: false,
          filePath: choose(options?.defaultPath),
        });
        session.defaultSession.removeAllListeners('will-download');
        session.defaultSession.on('will-download', (_event, item) => item.setSavePath(choose(item.getFilename())));
      }),
    folder + sep,
  );
}
