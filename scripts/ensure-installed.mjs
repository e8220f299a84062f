// Lets `npm start` and `npm test` work on a fresh clone. It runs before anything is installed, so it imports nothing.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

/**
 * The packages in the lock file that are not installed, or not at its version.
 * @returns {string[]}
 */
function findMissing() {
  /** @type {Record<string, { version?: string, optional?: boolean, devOptional?: boolean }>} */
  const locked = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages;
  return Object.entries(locked)
    .filter(([folder, { optional, devOptional }]) => folder !== '' && !optional && !devOptional)
    .filter(([folder, { version }]) => installedVersion(folder) !== version)
    .map(([folder]) => folder);
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function installedVersion(folder) {
  const manifest = `${folder}/package.json`;
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : undefined;
}

/** @returns {number} The exit code. */
function ensureInstalled() {
  const [missing] = findMissing();
  if (!missing) return 0;
  // `npm ci` would empty the folder that the link leads to, which other checkouts may use.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error(`${missing} differs from package-lock.json. node_modules is a link, so it is left as it is.`);
    return 0;
  }

  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this through npm: `npm start` or `npm test`.');
  console.error('Installing dependencies. This happens once.');
  // `npm install --global GIT-URL` hands its own settings down to this script.
  const options = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--global=false', '--prefix=.'];
  return (
    spawnSync(process.execPath, [npm, 'ci', ...options, '--loglevel=error'], { stdio: ['ignore', 2, 2] }).status ?? 1
  );
}

process.exitCode = ensureInstalled();
