import { fileURLToPath } from 'node:url';

// This file and every bundle that holds it lie two folders below the package's root.
function inPackage(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Where the parts of the built product are. */
export const INSTALLED = {
  worker: inPackage('dist/backend/worker.js'),
  renderer: inPackage('dist/renderer'),
  preload: inPackage('dist/electron/preload.cjs'),
  icon: inPackage('assets/icon.png'),
  examples: inPackage('examples'),
} as const;
