import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'pathe';

export function isInside(folder: string, path: string): boolean {
  return `${resolve(path)}/`.startsWith(resolve(folder).replace(/\/?$/, '/'));
}

function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path || parent === '.' ? [] : [parent, ...ancestorsOf(parent)];
}

/** The folders that hold all of the files, the innermost first. */
function commonFolders(paths: readonly string[]): string[] {
  return ancestorsOf(resolve(paths[0] ?? '.')).filter((folder) => paths.every((path) => isInside(folder, path)));
}

export function commonFolder(paths: readonly string[]): string {
  return commonFolders(paths)[0] ?? '/';
}

/** What the paths in a patch or a report are relative to: the files' repository, or else their common folder. */
export function projectRoot(paths: readonly string[]): string {
  return commonFolders(paths).find((folder) => existsSync(join(folder, '.git'))) ?? commonFolder(paths);
}

/** `main.json` with `.safe.json` gives `main.safe.json`. */
export function withEnding(path: string, ending: string): string {
  return join(dirname(path), basename(path, extname(path)) + ending);
}

/** `text` with the files of these folders under the short names that the user knows them by. */
export function withoutFolders(text: string, folders: readonly string[]): string {
  const innermostFirst = folders.filter((folder) => folder !== '/').toSorted((a, b) => b.length - a.length);
  return innermostFirst.reduce((rest, folder) => rest.replaceAll(`${folder}/`, ''), text);
}
