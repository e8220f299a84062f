import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

/** A scratch copy of an example, in a folder with a space and an accent in its name, and the built CLI to run there. */
export function inCopyOf(example: string) {
  const folder = mkdtempSync(join(tmpdir(), 'réseau test '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join('examples', example), folder, { recursive: true });
  return {
    folder,
    run: (...args: string[]) =>
      spawnSync(process.execPath, [resolve('dist/cli/main.js'), ...args], { cwd: folder, encoding: 'utf8' }),
    bytes: (path: string) => readFileSync(join(folder, path)),
    text: (path: string) => readFileSync(join(folder, path), 'utf8'),
    write: (path: string, content: string | Uint8Array) => writeFileSync(join(folder, path), content),
  };
}
