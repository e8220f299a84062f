import { readFile } from 'node:fs/promises';
import { get } from 'node:https';
import { text } from 'node:stream/consumers';
import type { AzureStandIn } from './index';

/** Does what the user's browser would with a sign-in page of the stand-in: loads it, and sends its form. */
export async function visitSignInPage(standIn: AzureStandIn, url: string): Promise<void> {
  const ca = await readFile(standIn.certificateFile);
  const page = await new Promise<string>((resolve, reject) => {
    get(url, { ca }, (reply) => resolve(text(reply))).on('error', reject);
  });
  const port = /action="http:\/\/localhost:(\d+)"/.exec(page)?.[1];
  if (!port) return;
  const fields = [...page.matchAll(/name="(\w+)" value="([^"]*)"/g)].map(([, name = '', value = '']) => [name, value]);
  await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' });
}
