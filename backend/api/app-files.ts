import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lookup } from 'mrmime';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // CodeMirror and Radix write style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Both hosts send these with every response. */
export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
} as const;

export interface AppFile {
  readonly type: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** The built renderer, by URL path. A request only ever looks in this map, so no path can lead out of it. */
export async function readAppFiles(folder: string): Promise<ReadonlyMap<string, AppFile>> {
  const files = new Map([['/', await readAppFile(join(folder, 'index.html'))]]);
  for (const name of await readdir(join(folder, 'assets'))) {
    files.set(`/assets/${encodeURIComponent(name)}`, await readAppFile(join(folder, 'assets', name)));
  }
  return files;
}

async function readAppFile(path: string): Promise<AppFile> {
  return { type: lookup(path) ?? 'application/octet-stream', bytes: await readFile(path) };
}
