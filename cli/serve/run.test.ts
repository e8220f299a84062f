import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../../backend/files/testing/temporary-folder';
import { fromWire, toWire } from '../../shared/api/wire';

const SERVE = ['dist/cli/main.js', 'serve', '--no-open'];

it('gives the page the files that the user named, and no other', async () => {
  const env = { SUBNETKEEPER_DATA: temporaryFolder() };
  const serve = spawn(process.execPath, [...SERVE, 'examples/scale-cluster/state'], { env });
  onTestFinished(() => void serve.kill());
  const [url] = await once(createInterface(serve.stdout), 'line');
  async function call(name, request) {
    const response = await fetch(new URL(`/api/call/${name}${new URL(url).search}`, url), {
      method: 'POST',
      body: toWire(request),
    });
    return fromWire(new Uint8Array(await response.arrayBuffer()));
  }

  await call('openInitial', {});
  await expect
    .poll(async () => JSON.stringify(await call('getView', {})), { timeout: 30_000 })
    .toContain('redis-subnet');
  const unopened = resolve('examples/scale-cluster/scale-up.json');
  expect(await call('openDropped', { paths: [unopened] })).toMatchObject({ ok: false });
  expect(await call('getSource', { path: unopened })).toMatchObject({ ok: false });
});

it('stops with exit 1 if a named file is missing', () => {
  const { status, stderr } = spawnSync(process.execPath, [...SERVE, 'nowhere.json'], { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 1, stderr: 'error: nowhere.json: there is no such file or folder.\n' });
});
