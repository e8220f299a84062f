import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../backend/files/testing/temporary-folder';

const packages = { '': {}, 'node_modules/a': { version: '2.0.0' }, 'node_modules/for-macos': { optional: true } };

function project(files = {}) {
  return temporaryFolder({
    'package-lock.json': JSON.stringify({ packages }),
    'npm.cjs': "console.log('npm', ...process.argv.slice(2)); process.exit(7);",
    ...files,
  });
}

function run(cwd: string) {
  const env = { ...process.env, npm_execpath: join(cwd, 'npm.cjs') };
  return spawnSync(process.execPath, [join(import.meta.dirname, 'ensure-installed.mjs')], {
    cwd,
    env,
    encoding: 'utf8',
  });
}

it('does nothing when all is installed', () => {
  const complete = project({ 'node_modules/a/package.json': '{"version":"2.0.0"}' });
  expect(run(complete)).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

it.each([
  ['on a fresh clone', {}],
  ['when a package is out of date', { 'node_modules/a/package.json': '{"version":"1.0.0"}' }],
])("installs %s, and passes on npm's exit code", (_case, files) => {
  expect(run(project(files))).toMatchObject({ status: 7, stderr: expect.stringContaining('npm ci --include=dev') });
});

it('leaves a linked node_modules alone', () => {
  const folder = project();
  symlinkSync(temporaryFolder(), join(folder, 'node_modules'), 'junction');
  expect(run(folder)).toMatchObject({ status: 0, stderr: expect.stringContaining('is left as it is') });
});
