// Plays `az account get-access-token`, with a token from the stand-in.
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

const { values } = parseArgs({
  allowPositionals: true,
  options: { output: { type: 'string' }, resource: { type: 'string' }, tenant: { type: 'string', default: 'common' } },
});
const { url, ca, form, error } = JSON.parse(readFileSync(new URL('az.json', import.meta.url), 'utf8'));

function fail(message) {
  console.error(`ERROR: ${message}`);
  process.exit(1);
}

if (error) fail(error);
request(`${url}/${values.tenant}/oauth2/v2.0/token`, { method: 'POST', ca }, async (response) => {
  const reply = await json(response);
  if (reply.error) fail(reply.error_description);
  const expires = Math.floor(Date.now() / 1000) + reply.expires_in;
  console.log(JSON.stringify({ accessToken: reply.access_token, expires_on: expires, tokenType: 'Bearer' }));
}).end(String(new URLSearchParams({ ...form, scope: `${values.resource}/.default` })));
