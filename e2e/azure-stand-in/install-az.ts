import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { IDENTITY } from './identity';
import type { AzureStandIn } from './index';

/**
 * Writes an `az` program that is signed in to the stand-in, or that fails with `error`. Returns a PATH on which it
 * comes before any real one.
 */
export async function installAz(standIn: AzureStandIn, error?: string): Promise<string> {
  const folder = join(standIn.folder, 'bin');
  const script = join(folder, 'az.mjs');
  const form = { grant_type: 'client_credentials', client_id: IDENTITY.clientId, client_secret: IDENTITY.secret };
  const ca = await readFile(standIn.certificateFile, 'utf8');
  await mkdir(folder, { recursive: true });
  await copyFile(new URL('fake-az.mjs', import.meta.url), script);
  await writeFile(join(folder, 'az.json'), JSON.stringify({ url: standIn.url, ca, form, error }));
  await writeFile(join(folder, 'az'), `#!/bin/sh\nexec "${process.execPath}" "${script}" "$@"\n`, { mode: 0o755 });
  await writeFile(join(folder, 'az.cmd'), `@"${process.execPath}" "${script}" %*\r\n`);
  return `${folder}${delimiter}${process.env.PATH}`;
}
